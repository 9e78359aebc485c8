package com.example;

import static org.springframework.http.HttpStatus.BAD_REQUEST;

import aimessages.*;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.server.ResponseStatusException;

@SpringBootApplication
@RestController
public class ChatServer {
    // In production: one secret for all your servers, and your database for the two maps.
    private final Approvals approvals = new Approvals(UUID.randomUUID().toString());
    private final Map<String, List<UIMessage>> chats = new ConcurrentHashMap<>(); // By user and chat.
    private final Map<String, UIMessageChunk> results = new ConcurrentHashMap<>(); // By the approval's id.

    public static void main(String[] args) {
        SpringApplication.run(ChatServer.class, "--server.address=127.0.0.1", "--server.port=${PORT:8000}");
    }

    @GetMapping("/api/chat/{id}")
    List<UIMessage> history(@PathVariable("id") String id) {
        return chats.getOrDefault(id, List.of()); // A UIMessages cannot be empty.
    }

    @PostMapping("/api/chat")
    void chat(@RequestBody ChatRequest request, HttpServletResponse response) throws IOException {
        if (request.messages() == null) throw new ResponseStatusException(BAD_REQUEST, "Send all the messages.");
        Screening.screen(request.messages());
        var approved = approvals.verify(request);
        UIMessageStreamWriter.HEADERS.forEach(response::setHeader);
        var reply = new UIMessageStreamWriter(response.getOutputStream(), request);
        try {
            for (AnyToolUIPart call : approved) { // An approval that is posted twice gets the first result again.
                reply.write(results.computeIfAbsent(call.approval().id(), id -> refund(call)));
            }
            for (UIMessagePart part : reply.message().parts()) {
                if (part instanceof AnyToolUIPart call && call.state().equals(ToolState.APPROVAL_RESPONDED)
                        && !call.approval().approved()) reply.write(new ToolOutputDeniedChunk(call.toolCallId()));
            }
            model(new ModelMessageConverter().ignoringIncompleteToolCalls().convert(with(request, reply.message())), reply);
            reply.finish();
        } finally { // Also after a disconnect, so that a tool's result is kept.
            chats.put(request.id(), with(request, reply.message()));
            reply.close();
        }
    }

    @ExceptionHandler({HttpMessageNotReadableException.class, RefusedMessageException.class, ResponseStatusException.class})
    void refuse(Exception error, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) throw new IOException(error); // The stream has shown an error.
        response.setStatus(400);
        response.setContentType("text/plain; charset=utf-8");
        response.getWriter().write(error.getCause() instanceof InvalidMessageException invalid
                ? invalid.getOriginalMessage() : error.getMessage());
    }

    static List<UIMessage> with(ChatRequest request, UIMessage reply) {
        var messages = new ArrayList<>(request.messages());
        messages.replaceAll(message -> message.id().equals(reply.id()) ? reply : message);
        if (!messages.contains(reply)) messages.add(reply);
        return messages;
    }

    static UIMessageChunk refund(AnyToolUIPart call) {
        var log = LoggerFactory.getLogger(ChatServer.class);
        try {
            if (!call.toolName().equals("refund")) throw new IllegalStateException("There is no such tool.");
            log.info("Refunding order {}", AppTypes.REFUND_TOOL.input().read(call.input()).order());
            var output = new RefundOutput("refunded").withReceipt(UUID.randomUUID().toString());
            return AppTypes.REFUND_TOOL.outputChunk(call.toolCallId(), output);
        } catch (Exception error) {
            log.error("The refund failed", error);
            return new ToolOutputErrorChunk("The refund failed.", call.toolCallId());
        }
    }

    /** Stands in for a provider's client. */
    void model(ModelMessages prompt, UIMessageStreamWriter reply) throws IOException {
        String said = "", id = UUID.randomUUID().toString();
        if (!prompt.isEmpty() && prompt.get(prompt.size() - 1) instanceof UserModelMessage user
                && user.content() instanceof UserContent.Items items) {
            for (var part : items.value()) if (part instanceof TextPart text) said = text.text();
        }
        reply.write(new StartStepChunk());
        if (said.contains("refund")) {
            var call = AppTypes.REFUND_TOOL.inputChunk(id, new RefundInput(7));
            reply.write(call);
            reply.write(approvals.request(call));
        } else {
            reply.write(new TextStartChunk(id));
            String answer = said.isEmpty() ? "Is there anything else?" : "You said: " + said;
            for (String word : answer.split("(?<= )")) reply.write(new TextDeltaChunk(id, word));
            reply.write(new TextEndChunk(id));
        }
        reply.write(new FinishStepChunk());
    }
}
