// Generated from the aimessages schemas. Do not edit.
package aimessages;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Writes a reply as the server-sent events that {@code useChat} reads, and keeps the message that
 * the client builds from them. Threads may share it.
 */
public final class UIMessageStreamWriter implements Closeable {
    /** The headers to set on the response, before the writer is made. */
    public static final Map<String, String> HEADERS = Map.of(
            "content-type", "text/event-stream",
            "cache-control", "no-cache",
            "connection", "keep-alive",
            "x-vercel-ai-ui-message-stream", "v1",
            "x-accel-buffering", "no");

    private static final Duration HEARTBEAT = Duration.ofSeconds(15);
    // The cause may hold what the user must not see.
    private static final ErrorChunk FAILURE = new ErrorChunk("An error occurred.");
    private static final Set<ChunkKind> ENDINGS = EnumSet.of(
            ChunkKind.TEXT_END, ChunkKind.REASONING_END, ChunkKind.FINISH_STEP, ChunkKind.FINISH, ChunkKind.ABORT,
            ChunkKind.ERROR);

    private enum Stage { NEW, STARTED, FINISHED, FAILED, CLOSED }

    private final OutputStream body;
    private final long heartbeatNanos;
    private final MessageAccumulator accumulator;
    private final List<String> takenIds;
    private final boolean continues;
    private String messageId;
    private Stage stage = Stage.NEW;
    private long lastSent = System.nanoTime();
    private IOException disconnect;

    /** Writes a new reply that answers no known request. It has an id only if its start gives one. */
    public UIMessageStreamWriter(OutputStream body) {
        this(body, List.of(), null, HEARTBEAT);
    }

    /** Answers a request, with a heartbeat after each 15 seconds of silence. */
    public UIMessageStreamWriter(OutputStream body, ChatRequest request) {
        this(body, request, HEARTBEAT);
    }

    /**
     * Answers a request. After an approval or a client's result, the reply continues the message
     * that has the call. Otherwise it gets a new id. A heartbeat of zero sends none.
     */
    public UIMessageStreamWriter(OutputStream body, ChatRequest request, Duration heartbeat) {
        this(body, messagesOf(request), continuedBy(request), heartbeat);
    }

    private UIMessageStreamWriter(OutputStream body, List<UIMessage> chat, UIMessage continued, Duration heartbeat) {
        this.body = Objects.requireNonNull(body, "body");
        if (heartbeat.isNegative()) {
            throw new IllegalArgumentException("The heartbeat must not be negative.");
        }
        heartbeatNanos = heartbeat.toNanos();
        takenIds = chat.stream().map(UIMessage::id).toList();
        continues = continued != null;
        messageId = continues ? continued.id() : chat.isEmpty() ? null : UUID.randomUUID().toString();
        accumulator = new MessageAccumulator(continued);
        accumulator.add(new StartChunk().withMessageId(messageId));
        if (heartbeatNanos > 0) {
            beatAfter(heartbeatNanos);
        }
    }

    /**
     * Sends one chunk at once. A missing {@code start} is sent first, and so is the {@code start-step}
     * after a step's results. A start's own id is used only for a new reply, and if the chat lacks it.
     *
     * @throws RefusedChunkException if the chunk is out of order, or no client could read it. The
     *     client is shown an error, and the reply has ended.
     * @throws IOException if the client has gone. {@link #message} still has the reply so far.
     */
    public synchronized void write(UIMessageChunk chunk) throws IOException {
        ChunkKind kind = ChunkKind.of(chunk.type());
        if (stage == Stage.CLOSED) {
            throw new IOException("The stream is closed.");
        }
        // Code that cleans up need not know whether the reply has ended. An error may follow a finish.
        if (ENDINGS.contains(kind) && (stage == Stage.FAILED || stage == Stage.FINISHED && kind != ChunkKind.ERROR)) {
            return;
        }
        var events = new StringBuilder();
        try {
            if (stage == Stage.NEW && kind != ChunkKind.START) {
                accept(ChunkKind.START, new StartChunk(), events);
            }
            accept(kind, chunk, events);
        } catch (IllegalArgumentException cause) {
            var refusal = cause instanceof RefusedChunkException known ? known : new RefusedChunkException(cause);
            try {
                fail(events);
            } catch (IOException gone) {
                refusal.addSuppressed(gone);
            }
            throw refusal;
        }
        send(events);
    }

    /** Sends {@code finish}, unless the reply has ended, and returns the message to store. */
    public synchronized UIMessage finish() throws IOException {
        if (isRunning()) {
            write(new FinishChunk());
        }
        return message();
    }

    /** Returns the reply so far, also after a failure, a disconnect or {@link #close}. */
    public synchronized UIMessage message() {
        return accumulator.message();
    }

    /**
     * Sends {@code [DONE]} and closes the body. A reply with no {@code finish}, {@code abort} or
     * {@code error}, as when an exception cut it short, first shows an error on the client.
     */
    @Override
    public synchronized void close() throws IOException {
        if (stage == Stage.CLOSED) {
            return;
        }
        try (body) {
            if (disconnect == null) {
                if (isRunning()) {
                    write(FAILURE);
                }
                send(event("[DONE]"));
            }
        } finally {
            stage = Stage.CLOSED;
        }
    }

    private void accept(ChunkKind kind, UIMessageChunk chunk, StringBuilder events) {
        if (!isRunning() && kind != ChunkKind.ERROR) {
            throw new RefusedChunkException("This " + chunk.type() + " is out of order: the reply has ended.");
        }
        String json = Json.write(chunk instanceof StartChunk start ? withRightId(start) : chunk);
        var tree = (ObjectNode) UIMessageStreamReader.parseEvent(json);
        CallOrder.check(accumulator.calls, kind, tree);
        if (CallOrder.needsNewStep(accumulator.calls, kind, tree)) {
            accept(ChunkKind.START_STEP, new StartStepChunk(), events);
        }
        accumulator.apply(tree);
        events.append(event(json));
        stage = switch (kind) {
            case FINISH, ABORT -> Stage.FINISHED;
            case ERROR -> Stage.FAILED;
            default -> Stage.STARTED;
        };
    }

    private StartChunk withRightId(StartChunk start) {
        if (stage != Stage.NEW) {
            throw new RefusedChunkException("This start is out of order: the reply has started.");
        }
        if (start.messageId() != null && !continues && !takenIds.contains(start.messageId())) {
            messageId = start.messageId();
        }
        return start.withMessageId(messageId);
    }

    private void fail(StringBuilder events) throws IOException {
        if (stage == Stage.NEW) {
            accept(ChunkKind.START, new StartChunk(), events);
        }
        if (stage != Stage.FAILED) {
            accept(ChunkKind.ERROR, FAILURE, events);
            send(events);
        }
    }

    private boolean isRunning() {
        return stage == Stage.NEW || stage == Stage.STARTED;
    }

    private static String event(String data) {
        return "data: " + data + "\n\n";
    }

    private void send(CharSequence events) throws IOException {
        if (disconnect != null) {
            throw new IOException("The client has gone.", disconnect);
        }
        try {
            body.write(events.toString().getBytes(StandardCharsets.UTF_8));
            body.flush();
            lastSent = System.nanoTime();
        } catch (IOException gone) {
            disconnect = gone;
            throw gone;
        }
    }

    /** Each beat has its own thread, so that a client that stops reading holds up no other. */
    private void beatAfter(long nanos) {
        CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS, task -> {
            var thread = new Thread(task, "ui-message-stream-heartbeat");
            thread.setDaemon(true);
            thread.start();
        }).execute(this::beat);
    }

    private synchronized void beat() {
        try {
            if (isRunning() && disconnect == null) {
                if (System.nanoTime() - lastSent >= heartbeatNanos) {
                    send(": heartbeat\n\n");
                }
                beatAfter(lastSent + heartbeatNanos - System.nanoTime());
            }
        } catch (IOException gone) {
            // The next write reports it.
        }
    }

    static List<UIMessage> messagesOf(ChatRequest request) {
        return request.messages() != null ? request.messages() : List.of(request.message());
    }

    static UIMessage continuedBy(ChatRequest request) {
        List<UIMessage> chat = messagesOf(request);
        UIMessage named = chat.stream()
                .filter(message -> message.id().equals(request.messageId()))
                .findFirst()
                .orElse(chat.get(chat.size() - 1));
        boolean regenerates = request.trigger() == ChatTrigger.REGENERATE_MESSAGE;
        return !regenerates && named.role() == UIMessageRole.ASSISTANT ? named : null;
    }
}
