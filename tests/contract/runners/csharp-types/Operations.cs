using System.Text;
using System.Text.Json;
using System.Text.RegularExpressions;
using AIMessages;

// Answers the contract's operations with the generated code. See tests/contract/README.md.
// screen and write are not in the contract, and serve tests/languages.
static class Operations
{
    static readonly JsonSerializerOptions Deep = new() { MaxDepth = 1000 };

    // The answer is put together as text, because the serializer cannot write a lone surrogate in a JsonElement.
    public static async Task<string> Answer(string operation, JsonElement request)
    {
        try { return $$"""{"output":{{await Run(operation, request.GetProperty("input"), Field(request, "options") ?? JsonElement.Parse("{}"))}}}"""; }
        catch (InvalidMessageException error) { return Write(new { error = error.Message, paths = new[] { error.Pointer } }); }
        catch (ReplyFailedException error) { return Write(new { error = error.Message, paths = new[] { $"/{error.Index}" } }); }
        catch (RefusedChunk error) { return Write(new { error = error.Message, paths = new[] { error.Pointer } }); }
    }

    // JsonElement.GetString throws on a lone surrogate.
    public static string Text(JsonElement json) => Regex.Unescape(json.GetRawText()[1..^1]);

    static async Task<string> Run(string operation, JsonElement input, JsonElement options) => operation switch
    {
        "readStream" => Write(await UIMessageStreamReader.ReadMessageAsync(new MemoryStream(Encoding.UTF8.GetBytes(Text(input))), Continued(options))),
        "accumulate" => Accumulate(input, Continued(options)),
        "convertToModelMessages" => Write<List<ModelMessage>>(MessageConversion.ConvertToModelMessages(input.EnumerateArray().Select(Unchecked), Conversion(options))),
        "signApproval" => Write(Signer(options).Sign(
            Text(input.GetProperty("approvalId")), Text(input.GetProperty("toolCallId")), Text(input.GetProperty("toolName")),
            JsonElement.Parse(Escaped(Text(input.GetProperty("inputText"))), new() { MaxDepth = 1000 }))),
        "screen" => Screen(Read<UIMessages>(input), Read<string[]>(options.GetProperty("allow"))),
        "write" => Write(await WrittenReply.Of(
            Read<ChatRequest>(options.GetProperty("request")), Read<List<UIMessageChunk>>(input), Field(options, "event")?.GetString())),
        "verifyApprovals" => Write(Signer(options).Verify(new("chat") { Messages = Read<UIMessages>(input) }).Select(call => call.ToolCallId)),
        _ => throw new ArgumentException($"No operation has the name {operation}."),
    };

    // A bare surrogate has no UTF-8 form, so it goes in as the escape that a browser would send.
    public static string Escaped(string json) =>
        Regex.Replace(json, @"[\uD800-\uDBFF][\uDC00-\uDFFF]|([\uD800-\uDFFF])", m => m.Groups[1].Success ? $"\\u{(int)m.Value[0]:x4}" : m.Value);

    static string Accumulate(JsonElement chunks, UIMessage? continued)
    {
        var accumulator = new MessageAccumulator(continued);
        foreach (var (index, chunk) in chunks.EnumerateArray().Index())
        {
            try { accumulator.Add(Read<UIMessageChunk>(chunk)); }
            catch (InvalidMessageException error) { throw new RefusedChunk(error.Message, $"/{index}{error.Pointer}"); }
        }
        return accumulator.ToJson().GetRawText();
    }

    // Conversion also takes what reading refuses: a message with no id, or a user's with no parts.
    static UIMessage Unchecked(JsonElement message) =>
        new("", Read<UIMessageRole>(message.GetProperty("role")), Read<List<UIMessagePart>>(message.GetProperty("parts")));

    static string Screen(UIMessages messages, string[] allow)
    {
        Screening.Screen(messages, Enum.Parse<ScreenedKinds>(string.Join(',', ["None", .. allow]).Replace("-", ""), ignoreCase: true));
        return Write(messages);
    }

    static ConversionOptions Conversion(JsonElement options) => new()
    {
        IgnoreIncompleteToolCalls = Field(options, "ignoreIncompleteToolCalls")?.GetBoolean() ?? false,
        Tools = Field(options, "tools")?.EnumerateObject().ToDictionary(tool => tool.Name, tool => Tool(tool.Value)) ?? [],
        ConvertDataPart = part => Field(options, "convertDataPart") is { } hooks && Field(hooks, part.Type) is { } template
            ? Fill<UserContentPart>(template, key => Field(JsonElement.Parse(Write(part)), key)?.GetRawText())
            : null,
    };

    static ToolConversion Tool(JsonElement tool) => Field(tool, "toModelOutput") is { } template
        ? new(call => Fill<ToolResultOutput>(template, key => Field(JsonElement.Parse(Write<UIMessagePart>(call)), key)?.GetRawText()))
        : new();

    static T Fill<T>(JsonElement template, Func<string, string?> field) => JsonSerializer.Deserialize<T>(
        Regex.Replace(template.GetRawText(), """\{\s*"\$get":\s*"(\w+)"\s*\}""", found => field(found.Groups[1].Value) ?? "null"), Deep)!;

    static Approvals Signer(JsonElement options) => new(Text(options.GetProperty("secret")));

    static UIMessage? Continued(JsonElement options) => Field(options, "message") is { } message ? Read<UIMessage>(message) : null;

    static JsonElement? Field(JsonElement json, string key) => json.TryGetProperty(key, out var value) ? value : null;

    static T Read<T>(JsonElement json) => JsonSerializer.Deserialize<T>(json.GetRawText(), Deep)!;

    static string Write<T>(T value) => JsonSerializer.Serialize(value, Deep);

    sealed class RefusedChunk(string message, string pointer) : Exception(message)
    {
        public string Pointer => pointer;
    }
}
