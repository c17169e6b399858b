// Uses the extension on a new mod, in the working folder, in VS Code as code-server shows it in Chromium.
//
//     node vscode.js EXTENSION.vsix FOLDER_FOR_SCREENSHOTS
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const [vsix, pictures] = process.argv.slice(2);
const data = path.join(process.env.HOME, "code-server");
const folders = ["--user-data-dir", data, "--extensions-dir", path.join(data, "extensions")];
const settings = {
    "understudy.program": findProgram("understudy"), // VS Code takes its PATH from a login shell
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "extensions.autoCheckUpdates": false,
    "extensions.ignoreRecommendations": true,
    "editor.minimap.enabled": false,
};

function findProgram(name) {
    return execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
}

// The battle's window needs a display, which tools/with-display provides.
function startServer() {
    for (const scope of ["User", "Machine"]) {
        fs.mkdirSync(path.join(data, scope), { recursive: true });
        fs.writeFileSync(path.join(data, scope, "settings.json"), JSON.stringify(settings));
    }
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", ALSOFT_DRIVERS: "null" };
    execFileSync("code-server", [...folders, "--install-extension", vsix], { env });
    const options = "--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check --disable-workspace-trust";
    return spawn("code-server", [...folders, ...options.split(" ")], { env, detached: true });
}

function addressOf(server) {
    return new Promise((resolve, reject) => {
        server.on("exit", () => reject(new Error("code-server has ended")));
        server.stdout.on("data", (text) => {
            const address = /listening on (http:\S+)/.exec(text);
            if (address) resolve(address[1]);
        });
    });
}

async function quickOpen(page, text, expected) {
    await page.keyboard.press("Control+p");
    await page.locator(".quick-input-box input").fill(text);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: expected }).first().waitFor();
    await page.keyboard.press("Enter");
}

function variable(page, text) {
    return page.locator(".debug-variables .monaco-list-row", { hasText: text }).first();
}

async function stoppedAt(page, line) {
    await page.locator(".debug-call-stack .stack-frame .line-number", { hasText: new RegExp(`^${line}:`) }).waitFor();
}

// F9 does nothing until VS Code has read the extension's manifest.
async function setBreakpoint(page) {
    const dot = page.locator(".codicon-debug-breakpoint").first();
    for (let tries = 0; tries < 20 && !(await dot.isVisible()); tries++) {
        await page.keyboard.press("F9");
        await dot.waitFor({ timeout: 3000 }).catch(() => {});
    }
}

// The encounter starts the wave by itself, so that no key need be pressed in the battle's window.
async function debug(page) {
    fs.appendFileSync("Lua/Encounters/encounter.lua", 'function Update() if turn == 0 then State("ENEMYDIALOGUE") EnemyDialogueEnding() State("DEFENDING") end end\n');
    await quickOpen(page, "drizzle.lua", "drizzle.lua");
    await page.locator(".view-line", { hasText: "drop.Move" }).click();
    await setBreakpoint(page);
    await page.keyboard.press("F5");
    await stoppedAt(page, 19);
    await variable(page, /^drop.*y = 65,/).click();
    await variable(page, /^absx/).waitFor();
    await page.screenshot({ path: path.join(pictures, "breakpoint.png") });

    await page.keyboard.press("F10");
    await stoppedAt(page, 20);
    await variable(page, /^drop.*y = 63,/).waitFor();
    await page.locator(".debug-toolbar .codicon-debug-step-back").click();
    await stoppedAt(page, 19);
    await variable(page, /^drop.*y = 65,/).waitFor();
    await page.screenshot({ path: path.join(pictures, "stepped-back.png") });
    await page.keyboard.press("Shift+F5");
    await page.locator(".debug-toolbar").waitFor({ state: "hidden" });
}

async function misspell(page) {
    await page.locator(".view-line", { hasText: "drop.Remove" }).click();
    await page.keyboard.press("End");
    await page.keyboard.insertText(' CreateSprite("hailstoen")');
    await page.locator(".squiggly-error, .squiggly-warning").first().waitFor({ state: "attached" });
    await page.locator(".view-line span span", { hasText: "hailstoen" }).hover({ force: true });
    await page.locator(".monaco-hover", { hasText: /hailstoen.*hailstone/ }).waitFor();
    await page.screenshot({ path: path.join(pictures, "misspelt.png") });
}

async function use(address) {
    const browser = await chromium.launch({ executablePath: findProgram("chromium") });
    const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
    page.setDefaultTimeout(60000);
    await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
    try {
        await page.goto(`${address}?folder=${encodeURIComponent(process.cwd())}`);
        await page.locator(".explorer-item", { hasText: "Sprites" }).waitFor();
        await debug(page);
        await misspell(page);
    } catch (error) {
        await page.screenshot({ path: path.join(pictures, "failure.png") });
        throw error;
    } finally {
        await browser.close();
    }
}

const server = startServer();
addressOf(server).then(use).finally(() => process.kill(-server.pid));
