import * as vscode from "vscode";
import type { Server } from "../server";

export async function setPin(server: Server, command: "deskcheck.pin" | "deskcheck.unpin"): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) throw new Error("Open a document first.");
  await server.execute<null>(command, document.uri.toString());
}
