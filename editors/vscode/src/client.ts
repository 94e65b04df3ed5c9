// Builds the language client: which documents it sends, and what it changes on the way.

import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import type { Launch } from "./locate";
import { showServerMessage } from "./messages";
import { linkToRenderedPage, showPage } from "./pages";
import { ownCapabilities } from "./protocol";
import { serverSettings } from "./settings";

const LANGUAGES = ["latex", "tex", "bibtex", "markdown", "quarto", "rmd", "mdx", "typst", "restructuredtext", "rsweave"];

export const DOCUMENTS = [
  ...LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
  // By name too, as another extension may claim these suffixes for a language of its own.
  { scheme: "file", pattern: "**/*.{tex,ltx,bib,md,qmd,rmd,Rmd,mdx,typ,rst,Rnw,rnw,Snw}" },
  { scheme: "file", pattern: "**/{deskcheck.toml,paperlint.json,chaff.yaml}" },
  // For hovers and fixes. The cells' text goes to the server with their notebook.
  { notebook: "jupyter-notebook", language: "markdown" },
];

export function createClient({ command, cwd, env }: Launch, log: vscode.OutputChannel): LanguageClient {
  const client: LanguageClient = new LanguageClient(
    "deskcheck",
    { command, args: ["server"], options: { cwd, env } },
    {
      // Only the server knows which TOML files a project extends. It ignores the others.
      documentSelector: [...DOCUMENTS, { scheme: "file", pattern: "**/*.toml" }],
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: () => serverSettings(),
      synchronize: { configurationSection: "deskcheck" },
      middleware: {
        handleDiagnostics(uri, diagnostics, next) {
          diagnostics.forEach(linkToRenderedPage);
          next(uri, diagnostics);
        },
        window: {
          async showDocument({ uri }) {
            await showPage(uri);
            return { success: true };
          },
        },
        // The section also holds the extension's own settings, which the server would call unknown.
        workspace: {
          configuration: ({ items }) =>
            items.map(({ scopeUri }) => serverSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined)),
          didChangeConfiguration: () =>
            client.sendNotification(DidChangeConfigurationNotification.type, {
              settings: { deskcheck: serverSettings() },
            }),
        },
      },
    },
  );
  client.registerFeature(ownCapabilities);
  client.onNotification(ShowMessageNotification.type, showServerMessage);
  return client;
}
