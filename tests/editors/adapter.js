// Debugs a new mod, in the working folder, with the client that Microsoft tests debug adapters with.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const wave = path.resolve("Lua/Waves/drizzle.lua");
const launch = { mod: process.cwd(), headless: true, bot: "fight", seed: 5, frames: 900 };
const threadId = 1;

function lineOf(text) {
    return fs.readFileSync(wave, "utf8").split("\n").findIndex((line) => line.includes(text)) + 1;
}

async function withClient(test) {
    const client = new DebugClient("understudy", "debug", "understudy");
    await client.start();
    try {
        await test(client);
    } finally {
        await client.stop();
    }
}

async function evaluate(client, expression) {
    return (await client.evaluateRequest({ expression, frameId: 1, context: "watch" })).body.result;
}

async function stepsAndLooks(client) {
    const line = lineOf("drop.Move");
    const stops = (request, reason, at) => Promise.all([request, client.assertStoppedLocation(reason, { path: wave, line: at })]);
    let output = "";
    client.on("output", (event) => (output += event.body.output));
    await client.hitBreakpoint(launch, { path: wave, line });

    const [locals] = (await client.scopesRequest({ frameId: 1 })).body.scopes;
    const { variables } = (await client.variablesRequest(locals)).body;
    assert.deepEqual(variables.map((each) => [each.name, each.type]), [["i", "number"], ["drop", "projectile"]]);
    const y = Number(await evaluate(client, "drop.y"));
    await stops(client.nextRequest({ threadId }), "step", line + 1);
    assert.equal(Number(await evaluate(client, "drop.y")), y - 2);
    await stops(client.stepBackRequest({ threadId }), "step", line);
    assert.equal(Number(await evaluate(client, "drop.y")), y);
    await stops(client.continueRequest({ threadId }), "breakpoint", line);
    assert.equal(await evaluate(client, "frame, math.random() < 1"), "2, true");
    await stops(client.reverseContinueRequest({ threadId }), "breakpoint", line);
    assert.equal(await evaluate(client, "frame"), "1");

    await client.setBreakpointsRequest({ source: { path: wave }, breakpoints: [] });
    await Promise.all([client.continueRequest({ threadId }), client.waitForEvent("terminated")]);
    const report = JSON.parse(execFileSync("understudy", "run . --bot fight --seed 5 --frames 900 --json".split(" ")));
    assert.ok(output.includes(report.digest), output);
}

async function stopsOnError(client) {
    fs.writeFileSync(wave, fs.readFileSync(wave, "utf8").replace("-SPEED", "-SPED"));
    await Promise.all([
        client.configurationSequence(),
        client.launch(launch),
        client.assertStoppedLocation("exception", { path: wave, line: lineOf("SPED") }),
    ]);
    assert.match((await client.exceptionInfoRequest({ threadId })).body.description, /SPED/);
}

withClient(stepsAndLooks).then(() => withClient(stopsOnError));
