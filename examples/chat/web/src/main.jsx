import { generateId } from "ai";
import { createRoot } from "react-dom/client";
import { Chat } from "./Chat.jsx";
import "./style.css";

// The chat's id is in the address, so that a reload finds the same chat.
const id = new URLSearchParams(location.search).get("chat") || generateId();
history.replaceState(null, "", `?${new URLSearchParams({ chat: id })}`);

const root = createRoot(document.getElementById("root"));
const response = await fetch(`/api/chat/${encodeURIComponent(id)}`);
root.render(
  response.ok ? (
    <Chat id={id} storedMessages={await response.json()} />
  ) : (
    <p role="alert">The chat could not be loaded (HTTP {response.status}).</p>
  ),
);
