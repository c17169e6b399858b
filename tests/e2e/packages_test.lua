-- What build.sh installs, against a package manager that is two small scripts.
local t = require "harness"

local DPKG_QUERY = [[
shift 3; status=0
for package; do
    case $package in present) echo installed ;; removed) echo config-files ;; *) status=1 ;; esac
done
exit $status]]

-- Returns what apt-get was asked to do.
local function need(packages)
    t.write(t.path "bin/dpkg-query", "#!/bin/sh\n" .. DPKG_QUERY)
    t.write(t.path "bin/apt-get", '#!/bin/sh\necho "$@" >>' .. t.quote(t.path "asked"))
    t.write(t.path "bin/sudo", '#!/bin/sh\nexec "$@"')
    t.write(t.path "asked", "")
    local script = "set -euo pipefail; . tools/packages.sh; need_packages " .. packages
    local bin = t.quote(t.path "bin")
    t.equal(t.shell(("chmod +x %s/* && PATH=%s:$PATH bash -c %s"):format(bin, bin, t.quote(script))).status, 0)
    return t.read(t.path "asked")
end

t.test("packages that were removed or never seen are installed, and no others", function()
    t.equal(need "present", "")
    t.contains(need "present unknown", "--no-install-recommends unknown\n")
    t.contains(need "removed present", "--no-install-recommends removed\n")
end)
