# The VS Code extension, which is built in a copy under build/.

vscode_folder=build/vscode

prepare_extension() {
    command -v npm >/dev/null || need_packages npm
    mkdir -p $vscode_folder
    cmp -s {editors/vscode,$vscode_folder}/package-lock.json || rm -rf $vscode_folder/node_modules
    rm -rf $vscode_folder/src
    cp -r editors/vscode/. LICENSE $vscode_folder
    [ -d $vscode_folder/node_modules ] || (cd $vscode_folder && npm ci --silent --ignore-scripts --no-audit --no-fund)
}

lint_extension() {
    prepare_extension
    (cd $vscode_folder && npm run --silent lint)
}

package_extension() {
    local version packages=$PWD/build/packages
    version=$(grep -o '[0-9][0-9.]*' runtime/app/version.h)
    prepare_extension
    mkdir -p "$packages"
    cd $vscode_folder
    npm run --silent build
    npx --yes --ignore-scripts @vscode/vsce@3.9.2 package "$version" --no-update-package-json --allow-missing-repository \
        --out "$packages/understudy-$version.vsix"
}
