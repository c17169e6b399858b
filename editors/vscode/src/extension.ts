// Starts Understudy's two servers for VS Code. All the work is done by them.
import { execFile } from "node:child_process";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function settings(): vscode.WorkspaceConfiguration {
    return vscode.workspace.getConfiguration("understudy");
}

function program(): string {
    // Windows' "Copy as path" adds quotes.
    return settings().get("program", "").trim().replace(/^"(.*)"$/, "$1") || "understudy";
}

async function chooseProgram(): Promise<void> {
    const chosen = await vscode.window.showOpenDialog({ title: "Where is Understudy's program?" });
    if (chosen) await settings().update("program", chosen[0].fsPath, vscode.ConfigurationTarget.Global);
}

async function offerToChoose(problem: string): Promise<void> {
    if (await vscode.window.showErrorMessage(problem, "Choose the program")) await chooseProgram();
}

/** Whether the program runs and has that command. If not, the user is told. */
async function checkProgram(command: string): Promise<boolean> {
    const help = await new Promise<string>((resolve) => {
        execFile(program(), [command, "--help"], (_error, output) => resolve(output));
    }).catch(() => "");
    if (help.includes(`understudy ${command}`)) return true;
    void offerToChoose(`"${program()}" was not found, or is not a recent version of Understudy.`);
    return false;
}

async function restartLanguageServer(): Promise<void> {
    await deactivate();
    if (!(await checkProgram("lsp"))) return;
    const documentSelector = [{ scheme: "file", language: "lua" }];
    client = new LanguageClient("understudy", "Understudy", { command: program(), args: ["lsp"] }, { documentSelector });
    await client.start();
}

/** The folder above the open script's `Lua`, or else the one that is open. */
function likelyMod(folder: vscode.WorkspaceFolder | undefined): string | undefined {
    const script = vscode.window.activeTextEditor?.document.uri.fsPath ?? "";
    return /^(.*)[\\/]Lua[\\/]/i.exec(script)?.[1] ?? folder?.uri.fsPath;
}

const configurations: vscode.DebugConfigurationProvider = {
    // With no launch.json, as in a mod that `understudy new` did not make, F5 gives an empty configuration.
    async resolveDebugConfiguration(folder, given) {
        if (!(await checkProgram("debug"))) return undefined;
        if (given.type) return given;
        return { ...given, type: "understudy", request: "launch", name: "Debug the mod", mod: likelyMod(folder), args: ["--watch"] };
    },
};

const adapters: vscode.DebugAdapterDescriptorFactory = {
    createDebugAdapterDescriptor(session) {
        return new vscode.DebugAdapterExecutable(program(), ["debug"], { cwd: session.workspaceFolder?.uri.fsPath });
    },
};

export async function activate(context: vscode.ExtensionContext): Promise<void> {
    context.subscriptions.push(
        vscode.commands.registerCommand("understudy.chooseProgram", chooseProgram),
        vscode.debug.registerDebugConfigurationProvider("understudy", configurations),
        vscode.debug.registerDebugAdapterDescriptorFactory("understudy", adapters),
        vscode.workspace.onDidChangeConfiguration(async (change) => {
            if (change.affectsConfiguration("understudy.program")) await restartLanguageServer();
        }),
    );
    await restartLanguageServer();
}

export async function deactivate(): Promise<void> {
    const running = client;
    client = undefined;
    if (running?.needsStop()) await running.stop();
}
