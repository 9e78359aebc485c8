import { getToolName, isToolUIPart } from "ai";

export function Part({ part, ...approvalProps }) {
  if (part.type === "text" || part.type === "reasoning") {
    return <p className={part.type}>{part.text}</p>;
  }
  return isToolUIPart(part) ? <ToolCall part={part} {...approvalProps} /> : null;
}

function ToolCall({ part, canAnswer, onAnswer }) {
  const answer = (approved) => onAnswer({ id: part.approval.id, approved });

  return (
    <section className="tool">
      <div className="row">
        <code>{getToolName(part)}</code>
        <span className={`state ${part.state}`}>{part.state}</span>
      </div>
      <dl>
        {Object.entries({ ...part.input, ...part.output }).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{typeof value === "string" ? value : JSON.stringify(value)}</dd>
          </div>
        ))}
      </dl>
      {part.errorText && <p role="alert">{part.errorText}</p>}
      {part.state === "approval-requested" && canAnswer && (
        <div className="row">
          <button className="primary" onClick={() => answer(true)}>
            Approve
          </button>
          <button onClick={() => answer(false)}>Deny</button>
        </div>
      )}
    </section>
  );
}
