package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	ai "aimessages"
)

const (
	question = `{"id":"u","role":"user","parts":[{"type":"text","text":"Hi"}]}`
	denied   = `{"id":"a","role":"assistant","parts":[{"type":"dynamic-tool","toolName":"pay","toolCallId":"c",
		"state":"approval-responded","input":{},"approval":{"id":"p","approved":false}}]}`
	failure = `"errorText":"The server could not send the rest of its reply."}` + "\n\ndata: [DONE]\n\n"
)

var (
	call   = ai.ToolInputAvailableChunk{ToolCallID: "c", ToolName: "pay", Input: []byte(`{"euros":5}`)}
	ask    = ai.ToolApprovalRequestChunk{ToolCallID: "c", ApprovalID: "p"}
	output = ai.ToolOutputAvailableChunk{ToolCallID: "c", Output: []byte("1")}
)

func decoded[T any](text string) T {
	var value T
	return *must(&value, json.Unmarshal([]byte(text), &value))
}

func replyTo(fields string, options ...ai.ReplyOption) (*ai.ReplyWriter, *httptest.ResponseRecorder) {
	response := httptest.NewRecorder()
	request := decoded[ai.ChatRequest](`{"id":"chat",` + fields + `}`)
	return ai.NewReplyWriter(context.Background(), response, request, options...), response
}

func newReply(options ...ai.ReplyOption) (*ai.ReplyWriter, *httptest.ResponseRecorder) {
	return replyTo(`"messages":[`+question+`]`, options...)
}

func pointerOf(err error) string {
	if fault := (*ai.ValidationError)(nil); errors.As(err, &fault) {
		return fault.Pointer
	}
	return fmt.Sprint(err)
}

func TestTheReplyHasTheIDThatTheClientExpects(t *testing.T) {
	for fields, continues := range map[string]bool{
		`"messages":[` + question + `]`:                                false,
		`"messages":[` + denied + `]`:                                  true,
		`"message":` + denied:                                          true,
		`"messages":[` + denied + `,` + question + `],"messageId":"a"`: true,
		`"messages":[` + denied + `,` + question + `],"messageId":"u"`: false,
		`"messages":[` + denied + `],"trigger":"regenerate-message"`:   false,
	} {
		reply, response := replyTo(fields)
		message := must(reply.Finish())
		equal(t, message.ID == "a", continues)
		equal(t, must(ai.ReadStream(response.Body, nil)).ID, message.ID)
	}
}

func TestADenialIsClosedAndTextGetsItsOwnStep(t *testing.T) {
	reply, _ := replyTo(`"messages":[` + denied + `]`)
	equal(t, reply.SendDenials(), nil)
	equal(t, reply.Send(ai.TextStartChunk{ID: "t"}), nil)
	parts := must(reply.Finish()).Parts
	equal(t, parts[0].(ai.ToolPart).GetState(), ai.ToolStateOutputDenied)
	equal(t, *parts[0].(ai.ToolPart).GetApproval().Approved, false)
	equal(t, parts[1].GetType(), "step-start")
	equal(t, parts[2].(ai.TextUIPart).State, ai.StreamingStateDone)
}

func TestARefusedChunkShowsAsAnError(t *testing.T) {
	for name, chunks := range map[string][]ai.UIMessageChunk{
		"nil":                     {nil},
		"half a character":        {ai.TextStartChunk{}, ai.TextDeltaChunk{Delta: "é"[:1]}},
		"a prototype":             {ai.DataUIMessageChunk{DataName: "x", Data: []byte(`{"__proto__":1}`)}},
		"a delta first":           {ai.TextDeltaChunk{}},
		"a second start":          {call, ai.StartChunk{}},
		"the question's id":       {ai.StartChunk{MessageID: ai.Ptr("u")}},
		"an output first":         {output},
		"half an input":           {ai.ToolInputStartChunk{ToolCallID: "c"}, output},
		"no answer":               {call, ask, output},
		"a second output":         {call, output, output},
		"an approval too late":    {call, output, ask},
		"a call sent again":       {call, ask, call},
		"a denial out of nowhere": {call, ai.ToolOutputDeniedChunk{ToolCallID: "c"}},
		"after the end":           {ai.FinishChunk{}, call},
	} {
		t.Run(name, func(t *testing.T) {
			reply, response := newReply()
			refusal := reply.Send(chunks...)
			equal(t, errors.As(refusal, new(*ai.ValidationError)), true)
			equal(t, reply.SendText("more"), refusal)
			message, err := reply.Finish()
			equal(t, errors.Is(err, refusal) && !errors.Is(err, ai.ErrDisconnected), true)
			equal(t, message.Role, ai.UIMessageRoleAssistant)
			equal(t, strings.HasSuffix(response.Body.String(), failure), true)
		})
	}
}

func TestAPlainStreamShowsARefusedChunkToo(t *testing.T) {
	response := httptest.NewRecorder()
	equal(t, pointerOf(ai.NewStreamWriter(response).Send(ai.TextDeltaChunk{Delta: "é"[:1]})), "/delta")
	equal(t, strings.HasSuffix(response.Body.String(), failure), true)
}

func TestAnUnfinishedReplyShowsAsAnError(t *testing.T) {
	reply, response := newReply()
	equal(t, errors.Join(reply.SendText("Hi"), reply.Close()), nil)
	equal(t, strings.HasSuffix(response.Body.String(), failure), true)
}

func TestACancelledRequestDoesNotPassForAWholeReply(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	response := httptest.NewRecorder()
	reply := ai.NewReplyWriter(ctx, response, ai.ChatRequest{})
	equal(t, reply.Send(ai.TextStartChunk{}), nil)
	cancel()
	message, err := reply.Finish()
	equal(t, errors.Is(err, ai.ErrDisconnected), true)
	equal(t, message.Parts[0].(ai.TextUIPart).State, ai.StreamingStateStreaming)
	equal(t, strings.HasSuffix(response.Body.String(), failure), true)
}

func TestAnyOrderLeavesAValidMessageThatTheClientAlsoHas(t *testing.T) {
	chunks := []ai.UIMessageChunk{
		call, call, ask, ask, output, ai.StartStepChunk{}, ai.ResetStepChunk{}, ai.TextStartChunk{},
		ai.ToolInputStartChunk{ToolCallID: "c", ToolName: "pay"},
		ai.ToolInputStartChunk{ToolCallID: "c", ToolName: "pay", Dynamic: ai.Ptr(true)},
		ai.ToolInputDeltaChunk{ToolCallID: "c", InputTextDelta: "[1"},
		ai.ToolInputErrorChunk{ToolCallID: "c", ToolName: "pay", Input: []byte("1")},
		ai.ToolApprovalResponseChunk{ApprovalID: "p"},
		ai.ToolApprovalResponseChunk{ApprovalID: "p", Approved: true},
		ai.ToolOutputAvailableChunk{ToolCallID: "c", Output: []byte("0"), Preliminary: ai.Ptr(true)},
		ai.ToolOutputErrorChunk{ToolCallID: "c"},
		ai.ToolOutputDeniedChunk{ToolCallID: "c"},
	}
	random := rand.New(rand.NewSource(1))
	for round := 0; round < 200; round++ {
		var accepted []ai.UIMessageChunk
		for try := 0; try < 20; try++ {
			longer := append(accepted, chunks[random.Intn(len(chunks))])
			reply, response := newReply()
			refusal := reply.Send(longer...)
			message, err := reply.Finish()
			equal(t, fmt.Sprint(err), fmt.Sprint(refusal))
			shown, _ := ai.ReadStream(response.Body, nil)
			equal(t, string(must(toRaw(message.Parts))), string(must(toRaw(shown.Parts))))
			if refusal == nil {
				accepted = longer
			}
		}
	}
}

type pipedResponse struct {
	*io.PipeWriter
}

func (pipedResponse) Header() http.Header { return http.Header{} }
func (pipedResponse) WriteHeader(int)     {}

func TestHeartbeatsComeAndADisconnectLosesNoResult(t *testing.T) {
	client, server := io.Pipe()
	reply := ai.NewReplyWriter(context.Background(), pipedResponse{server}, ai.ChatRequest{}, ai.WithHeartbeat(time.Millisecond))
	heard := make([]byte, len(": heartbeat\n\n"))
	must(io.ReadFull(client, heard))
	equal(t, string(heard), ": heartbeat\n\n")
	client.Close()
	equal(t, errors.Is(reply.Send(call, output), ai.ErrDisconnected), true)
	message, err := reply.Finish()
	equal(t, errors.Is(err, ai.ErrDisconnected), true)
	equal(t, message.Parts[0].(ai.ToolPart).GetState(), ai.ToolStateOutputAvailable)
}

func TestASignedCallRunsOnce(t *testing.T) {
	secret := []byte("secret")
	reply, _ := newReply(ai.WithApprovalSecret(secret))
	reply.Send(call, ask, ai.ToolApprovalResponseChunk{ApprovalID: "p", Approved: true})
	message := must(reply.Finish())
	// The specification's example.
	equal(t, *message.Parts[0].(ai.ToolPart).GetApproval().Signature, "2I-YFAznMp1pFwdLMC3q3yEJRgT7jiMQ0ln2sU7eTw0")
	message.Parts = append(message.Parts, message.Parts[0])
	equal(t, len(must(ai.VerifyApprovals(ai.ChatRequest{Message: &message}, secret))), 1)
	equal(t, len(must(ai.VerifyApprovals(ai.ChatRequest{Messages: ai.UIMessages{message, decoded[ai.UIMessage](question)}}, secret))), 0)
	_, err := ai.VerifyApprovals(ai.ChatRequest{Message: &message}, nil)
	equal(t, err != nil, true)
}

func TestABodyThatIsCutOffKeepsItsStart(t *testing.T) {
	body := "data: {\"type\":\"start-step\"}\r\n\r\ndata: {\"type\":"
	message, err := ai.ReadStream(iotest.OneByteReader(strings.NewReader(body)), nil)
	equal(t, err, io.ErrUnexpectedEOF)
	equal(t, len(message.Parts), 1)
}

func TestConversionReportsHooksAndPointers(t *testing.T) {
	broken := errors.New("broken")
	message := must(ai.Accumulate([]ai.UIMessageChunk{call, &output}, nil))
	_, err := ai.ConvertToModelMessages(ai.UIMessages{message}, ai.WithTool("pay", func(ai.ToolPart, json.RawMessage) (ai.ToolResultOutput, error) {
		return nil, broken
	}))
	equal(t, errors.Is(err, broken), true)
	_, err = ai.ConvertToModelMessages(ai.UIMessages{{Role: "user", Parts: []ai.UIMessagePart{&ai.TextUIPart{}}}})
	equal(t, pointerOf(err), "/0/parts/0")
}

func TestAnInputWithARepeatedKeyHasNoSignature(t *testing.T) {
	_, err := ai.SignApproval([]byte("secret"), "p", "c", "pay", []byte(`[{"to":{"force":true},"to":{}}]`))
	equal(t, err != nil, true)
}
