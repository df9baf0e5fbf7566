// The extension's entry point. All language and debugging logic is in the mmbasic executable.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { registerDebugger } = require("./debugging");
const { getExecutablePath } = require("./executable");
const { registerRunCommands } = require("./running");

/** @type {LanguageClient | undefined} */
let client;

/** Starts `mmbasic lsp`, after stopping any server that is running. */
async function restartServer() {
  await deactivate();
  const command = getExecutablePath();
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "mmbasic" }));
  client = new LanguageClient("mmbasic", "MMBasic", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    const message = `Cannot run "${command} lsp". Install mmbasic, or set mmbasic.path.`;
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "mmbasic.path");
    }
  }
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    ...registerRunCommands(context.globalStorageUri),
    ...registerDebugger(),
    vscode.commands.registerCommand("mmbasic.restartServer", restartServer),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("mmbasic.path") && restartServer()),
  );
  void restartServer();
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

module.exports = { activate, deactivate };
