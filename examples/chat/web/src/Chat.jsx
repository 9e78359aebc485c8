import { useChat } from "@ai-sdk/react";
import { lastAssistantMessageIsCompleteWithApprovalResponses } from "ai";
import { useState } from "react";
import { Part } from "./Part.jsx";

const SUGGESTIONS = ["Hello", "Book a table for two", "Tell me a story"];

export function Chat({ id, storedMessages }) {
  const { messages, status, error, sendMessage, stop, addToolApprovalResponse } = useChat({
    id,
    messages: storedMessages,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const busy = status === "submitted" || status === "streaming";

  return (
    <>
      <main data-status={status}>
        <header>
          <h1>aimessages</h1>
          <span>useChat, FastAPI and SQLite</span>
          <a href="/">New chat</a>
        </header>
        <div className="scroller">
          <div role="log">
            {messages.map((message, position) => (
              <article key={message.id} className={message.role}>
                {message.parts.map((part, index) => (
                  <Part
                    key={index}
                    part={part}
                    canAnswer={!busy && position === messages.length - 1}
                    onAnswer={addToolApprovalResponse}
                  />
                ))}
              </article>
            ))}
            {error && <p role="alert">{error.message}</p>}
          </div>
        </div>
        <Composer busy={busy} onSend={(text) => sendMessage({ text })} onStop={stop} />
      </main>
      <aside>
        <h2>Messages in the page</h2>
        <div className="scroller">
          <pre data-testid="messages">{JSON.stringify(messages, null, 2)}</pre>
        </div>
      </aside>
    </>
  );
}

function Composer({ busy, onSend, onStop }) {
  const [draft, setDraft] = useState("");
  const canSend = !busy && draft.trim() !== "";

  function submit(event) {
    event.preventDefault();
    if (canSend) {
      onSend(draft);
      setDraft("");
    }
  }

  return (
    <footer>
      <div className="row">
        {SUGGESTIONS.map((text) => (
          <button key={text} className="chip" disabled={busy} onClick={() => onSend(text)}>
            {text}
          </button>
        ))}
      </div>
      <form className="row" onSubmit={submit}>
        <input
          aria-label="Message"
          placeholder="Write a message"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          autoFocus
        />
        {busy ? (
          <button key="stop" type="button" onClick={onStop}>
            Stop
          </button>
        ) : (
          <button key="send" className="primary" disabled={!canSend}>
            Send
          </button>
        )}
      </form>
    </footer>
  );
}
