// The status bar item: the words and pages of the active document, or why there is no server.

import * as vscode from "vscode";
import { DOCUMENTS } from "./client";
import type { Status } from "./protocol";

export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  private readonly statuses = new Map<string, Status>();
  private problem?: string;
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(() => this.draw()),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.statuses.delete(uri.toString())),
    vscode.workspace.onDidCloseNotebookDocument(({ uri }) => this.statuses.delete(uri.toString())),
  );

  constructor() {
    this.item.name = "deskcheck";
  }

  update(status: Status): void {
    this.statuses.set(vscode.Uri.parse(status.uri).toString(), status);
    this.draw();
  }

  reset(problem?: string): void {
    this.statuses.clear();
    this.problem = problem;
    this.draw();
  }

  dispose(): void {
    this.listeners.dispose();
    this.item.dispose();
  }

  private draw(): void {
    const document = vscode.window.activeTextEditor?.document;
    const status = document && this.statuses.get(fileOf(document).toString());
    if (status) {
      // "$(name)" would be drawn as an icon.
      const text = status.text.replaceAll("$(", "\\$(");
      this.show(text, tooltip(status), "deskcheck.chooseVenue", status.overLimit);
    } else if (this.problem && document && vscode.languages.match(DOCUMENTS, document)) {
      this.show("$(warning) deskcheck", `${this.problem}\n\nClick to try again.`, "deskcheck.restart", false);
    } else {
      this.item.hide();
    }
  }

  // The tooltip is a plain string, not Markdown, because a reason may quote the document.
  private show(text: string, tooltip: string, command: string, warns: boolean): void {
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.command = command;
    this.item.backgroundColor = warns ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
  }
}

// A cell has the status of its notebook.
function fileOf(document: vscode.TextDocument): vscode.Uri {
  if (document.uri.scheme !== "vscode-notebook-cell") return document.uri;
  const holds = (notebook: vscode.NotebookDocument) => notebook.getCells().some((cell) => cell.document === document);
  return vscode.workspace.notebookDocuments.find(holds)?.uri ?? document.uri;
}

function tooltip({ text, overLimit, skipped }: Status): string {
  const rulesByReason = new Map<string, string[]>();
  for (const { rule, reason } of skipped) rulesByReason.set(reason, [...(rulesByReason.get(reason) ?? []), rule]);
  const reasons = [...rulesByReason].map(([reason, rules]) => `• ${rules.join(", ")}: ${reason}`);
  return [
    `deskcheck: ${text}${overLimit ? " (over the limit)" : ""}`,
    reasons.length ? ["Checks that did not run:", ...reasons].join("\n") : "No check was skipped.",
    "Click to choose a venue.",
  ].join("\n\n");
}
