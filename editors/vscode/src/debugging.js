// Connects `mmbasic dap`, and adds commands for its custom requests.
"use strict";

const vscode = require("vscode");
const { getExecutablePath } = require("./executable");

/** The adapter's only thread. */
const THREAD_ID = 1;

/** Lets F5 debug the active file when there is no launch.json. @type {vscode.DebugConfigurationProvider} */
const configurationProvider = {
  resolveDebugConfiguration: (_folder, configuration) =>
    configuration.request
      ? configuration
      : { ...configuration, type: "mmbasic", request: "launch", name: "MMBasic", program: "${file}" },
};

/** @type {vscode.DebugAdapterDescriptorFactory} */
const adapterFactory = {
  createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(getExecutablePath(), ["dap"]),
};

/**
 * Asks for the screen, a page or a sprite, and shows it in a panel that is redrawn at every stop.
 * @param {vscode.DebugSession} session
 */
async function showImage(session) {
  /** @type {{images: {name: string, width: number, height: number}[]}} */
  const { images } = await session.customRequest("images", {});
  const items = images.map(({ name, width, height }) => ({ label: name, description: `${width} × ${height}` }));
  const name = (await vscode.window.showQuickPick(items))?.label;
  if (!name) {
    return;
  }
  const panel = vscode.window.createWebviewPanel("mmbasic.image", name, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  const draw = async () => {
    /** @type {{png: string} | undefined} */
    const image = await session.customRequest("image", { name }).then(undefined, () => undefined);
    const content = image ? `<img src="data:image/png;base64,${image.png}" alt="">` : "It does not exist at this stop.";
    panel.webview.html = `<!DOCTYPE html>
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <style>img { width: 100%; max-height: 95vh; object-fit: contain; image-rendering: pixelated }</style>
      ${content}`;
  };
  const listener = vscode.debug.onDidChangeActiveStackItem(
    (item) => item instanceof vscode.DebugStackFrame && item.session === session && draw(),
  );
  panel.onDidDispose(() => listener.dispose());
  await draw();
}

/** @returns {vscode.Disposable[]} */
function registerDebugger() {
  /** @type {(name: string, run: (session: vscode.DebugSession) => unknown) => vscode.Disposable} */
  const register = (name, run) =>
    vscode.commands.registerCommand(name, () => vscode.debug.activeDebugSession && run(vscode.debug.activeDebugSession));
  return [
    vscode.debug.registerDebugConfigurationProvider("mmbasic", configurationProvider),
    vscode.debug.registerDebugAdapterDescriptorFactory("mmbasic", adapterFactory),
    register("mmbasic.nextFrame", (session) => session.customRequest("nextFrame", { threadId: THREAD_ID })),
    register("mmbasic.showImage", showImage),
  ];
}

module.exports = { registerDebugger };
