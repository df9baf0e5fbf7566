// The Run Program and Profile Program commands. Each is a task, so that the program has a terminal
// and its arguments pass through no shell.
"use strict";

const { randomUUID } = require("node:crypto");
const path = require("node:path");
const vscode = require("vscode");
const { getExecutablePath } = require("./executable");

/**
 * Saves every file, and returns the program to run: `uri`, or else the active editor's file.
 * @param {vscode.Uri | undefined} uri
 * @returns {Promise<vscode.Uri | undefined>} Nothing, after an error message, if it is no saved program.
 */
async function resolveProgram(uri = vscode.window.activeTextEditor?.document.uri) {
  if (uri?.scheme !== "file" || path.extname(uri.fsPath).toLowerCase() !== ".bas") {
    void vscode.window.showErrorMessage("Open the program's saved .bas file first.");
    return undefined;
  }
  await vscode.workspace.saveAll(false);
  return uri;
}

/**
 * Runs mmbasic on `program`, and resolves when it exits.
 * @param {string} verb The start of the task's name.
 * @param {string[]} commandArguments The arguments that precede `mmbasic.runOptions`.
 * @param {vscode.Uri} program
 * @returns {Promise<void>}
 */
async function runTask(verb, commandArguments, program) {
  /** @type {string[]} */
  const options = vscode.workspace.getConfiguration("mmbasic", program).get("runOptions", []);
  const allArguments = [...commandArguments, ...options, program.fsPath];
  const task = new vscode.Task(
    { type: "mmbasic", verb, program: program.fsPath },
    vscode.workspace.getWorkspaceFolder(program) ?? vscode.TaskScope.Workspace,
    `${verb} ${path.basename(program.fsPath)}`,
    "mmbasic",
    new vscode.ProcessExecution(getExecutablePath(), allArguments, { cwd: path.dirname(program.fsPath) }),
  );
  task.presentationOptions = { clear: true, focus: true };
  const execution = await vscode.tasks.executeTask(task);
  return new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask((event) => {
      if (event.execution === execution) {
        listener.dispose();
        resolve();
      }
    });
  });
}

/**
 * Profiles `program`, and shows the HTML report beside the editor.
 * @param {vscode.Uri} program
 * @param {vscode.Uri} storageDirectory Where the report is written until it has been read.
 */
async function profileProgram(program, storageDirectory) {
  const { fs } = vscode.workspace;
  const report = vscode.Uri.joinPath(storageDirectory, `${randomUUID()}.html`);
  await fs.createDirectory(storageDirectory);
  await runTask("Profile", ["profile", "--html", report.fsPath], program);
  // A program that does not load has no report, and its error is in the terminal.
  const html = await fs.readFile(report).then(undefined, () => undefined);
  if (html) {
    await fs.delete(report);
    const title = `Profile of ${path.basename(program.fsPath)}`;
    const panel = vscode.window.createWebviewPanel("mmbasic.profile", title, vscode.ViewColumn.Beside, { enableScripts: true });
    panel.webview.html = new TextDecoder().decode(html);
  }
}

/**
 * @param {vscode.Uri} storageDirectory
 * @returns {vscode.Disposable[]}
 */
function registerRunCommands(storageDirectory) {
  /** @type {(name: string, run: (program: vscode.Uri) => Promise<void>) => vscode.Disposable} */
  const register = (name, run) =>
    vscode.commands.registerCommand(name, async (/** @type {vscode.Uri | undefined} */ uri) => {
      const program = await resolveProgram(uri);
      return program && run(program);
    });
  return [
    register("mmbasic.run", (program) => runTask("Run", [], program)),
    register("mmbasic.profile", (program) => profileProgram(program, storageDirectory)),
  ];
}

module.exports = { registerRunCommands };
