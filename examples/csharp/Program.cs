using System.Collections.Concurrent;
using System.Security.Cryptography;
using System.Text.Json;
using AIMessages;

var approvals = new Approvals(RandomNumberGenerator.GetHexString(64)); // In production, one secret for all your servers.
var chats = new ConcurrentDictionary<string, UIMessages>(); // In production, your database, by user and chat.
var results = new ConcurrentDictionary<string, Lazy<UIMessageChunk>>(); // In production, your database, by the approval's id.
var json = new JsonSerializerOptions { MaxDepth = 256 }; // A tool's output may nest deeply.
var app = WebApplication.CreateSlimBuilder(args).Build();

app.MapGet("/api/chat/{id}", (string id) =>
    chats.TryGetValue(id, out var saved) ? Results.Json(saved, json) : Results.Json(Array.Empty<UIMessage>()));

app.MapPost("/api/chat", async (HttpContext http, CancellationToken aborted) =>
{
    if (!http.Request.HasJsonContentType()) return Results.Text("Send the request as JSON.", statusCode: 415);
    ChatRequest request;
    UIMessages messages;
    IReadOnlyList<AnyToolUIPart> approved;
    try
    {
        request = (await JsonSerializer.DeserializeAsync<ChatRequest>(http.Request.Body, json, aborted))!;
        messages = request.Messages ?? throw new JsonException("This backend needs all the messages.");
        Screening.Screen(messages);
        approved = approvals.Verify(request);
    }
    catch (JsonException error) { return Results.Text(error.Message, statusCode: 400); }

    foreach (var (name, value) in UIMessageStreamWriter.Headers) http.Response.Headers[name] = value;
    await using var reply = new UIMessageStreamWriter(http.Response.Body, request);
    try
    {
        await reply.WriteAsync(new StartChunk(), aborted);
        foreach (var call in approved) // An approval that is posted twice gets the first result again.
            await reply.WriteAsync(results.GetOrAdd(call.Approval!.Id, _ => new(() => Refund(call))).Value, aborted);
        foreach (var part in reply.ToMessage().Parts)
        {
            if (part is AnyToolUIPart { State: ToolState.ApprovalResponded, Approval.Approved: false } denied)
                await reply.WriteAsync(new ToolOutputDeniedChunk(denied.ToolCallId), aborted);
        }
        var prompt = With(messages, reply.ToMessage()).ConvertToModelMessages(new() { IgnoreIncompleteToolCalls = true });
        foreach (var chunk in Model(prompt))
        {
            await reply.WriteAsync(chunk, aborted);
            if (chunk is ToolInputAvailableChunk call) await reply.WriteAsync(approvals.Request(call), aborted);
        }
        await reply.CompleteAsync(aborted);
    }
    finally { chats[request.Id] = With(messages, reply.ToMessage()); } // Also after an error or a disconnect.
    return Results.Empty;
});

app.Run($"http://127.0.0.1:{Environment.GetEnvironmentVariable("PORT") ?? "8000"}");

// A reply that goes on after an approval takes the place of its earlier self.
static UIMessages With(UIMessages messages, UIMessage reply) =>
    messages.Exists(old => old.Id == reply.Id) ? [.. messages.Select(old => old.Id == reply.Id ? reply : old)] : [.. messages, reply];

UIMessageChunk Refund(AnyToolUIPart call)
{
    try
    {
        if (call.ToolName != "refund") throw new InvalidOperationException("There is no such tool.");
        app.Logger.LogInformation("Refunding order {Order}", AppTypes.RefundTool.Input.Read(call.Input).Order);
        return AppTypes.RefundTool.OutputChunk(call.ToolCallId, new("refunded") { Receipt = Guid.NewGuid().ToString() });
    }
    catch (Exception error)
    {
        app.Logger.LogError(error, "The refund failed");
        return new ToolOutputErrorChunk("The refund failed.", call.ToolCallId);
    }
}

// This stands in for a provider's client.
static IEnumerable<UIMessageChunk> Model(ModelMessages prompt)
{
    var id = Guid.NewGuid().ToString();
    var said = prompt is [.., UserModelMessage { Content: UserContent.Items(var parts) }] ? parts.OfType<TextPart>().LastOrDefault()?.Text : null;
    if (said?.Contains("refund") == true) return [new StartStepChunk(), AppTypes.RefundTool.InputChunk(id, new(Order: 7)), new FinishStepChunk()];
    string[] deltas = said is null ? ["Is there anything else?"] : ["You said: ", said];
    return [new StartStepChunk(), new TextStartChunk(id), .. deltas.Select(delta => new TextDeltaChunk(id, delta)), new TextEndChunk(id), new FinishStepChunk()];
}
