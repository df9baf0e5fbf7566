"use strict";

const vscode = require("vscode");

/** @returns {string} The value of the `mmbasic.path` setting. */
function getExecutablePath() {
  return vscode.workspace.getConfiguration("mmbasic").get("path") || "mmbasic";
}

module.exports = { getExecutablePath };
