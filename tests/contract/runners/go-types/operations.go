package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	ai "aimessages"
)

type request struct {
	Operation, Schema, JSON string
	Input                   json.RawMessage
	Options                 struct {
		Message                   *ai.UIMessage
		Secret                    string
		Allow                     []ai.Screened
		IgnoreIncompleteToolCalls bool
		Tools                     map[string]struct{ ToModelOutput json.RawMessage }
		ConvertDataPart           map[string]json.RawMessage
	}
}

var operations = map[string]func(request) (any, error){
	"readStream":             readStream,
	"accumulate":             accumulate,
	"convertToModelMessages": convert,
	"signApproval":           sign,
	"verifyApprovals":        verify,
	"screen":                 screen,
}

func answer(r request) map[string]any {
	if r.Operation == "roundTrip" || r.Operation == "" {
		return roundTrip(r.Schema, r.JSON)
	}
	output, err := operations[r.Operation](r)
	if err == nil {
		output, err = toRaw(output)
	}
	if err == nil {
		return map[string]any{"output": output}
	}
	fault := &ai.ValidationError{}
	errors.As(err, &fault)
	return map[string]any{"error": err.Error(), "paths": []string{fault.Pointer}}
}

func toRaw(value any) (json.RawMessage, error) {
	return json.Marshal(value)
}

// text keeps lone surrogates, which encoding/json would replace.
func text(raw json.RawMessage) string {
	var text ai.UserContentText
	return string(*must(&text, json.Unmarshal(raw, &text)))
}

func readStream(r request) (any, error) {
	return ai.ReadStream(strings.NewReader(text(r.Input)), r.Options.Message)
}

// accumulate answers with the accumulator's JSON, since some vectors build an invalid message.
func accumulate(r request) (any, error) {
	var chunks []json.RawMessage
	if err := json.Unmarshal(r.Input, &chunks); err != nil {
		return nil, err
	}
	accumulator, err := ai.NewAccumulator(r.Options.Message)
	if err != nil {
		return nil, err
	}
	for i, data := range chunks {
		chunk, err := ai.UnmarshalUIMessageChunk(data)
		if err == nil {
			err = accumulator.Add(chunk)
		}
		if fault := (*ai.ValidationError)(nil); errors.As(err, &fault) {
			return nil, &ai.ValidationError{Pointer: fmt.Sprint("/", i, fault.Pointer), Message: fault.Message}
		}
	}
	if message, err := accumulator.Message(); err == nil {
		return message, nil
	}
	return accumulator, nil
}

func convert(r request) (any, error) {
	// The vectors have messages that a program can build but not read, such as one without an id.
	var drafts []struct {
		Role  ai.UIMessageRole
		Parts []json.RawMessage
	}
	if err := json.Unmarshal(r.Input, &drafts); err != nil {
		return nil, err
	}
	messages := make([]ai.UIMessage, len(drafts))
	for i, draft := range drafts {
		messages[i].Role = draft.Role
		for _, data := range draft.Parts {
			part, err := ai.UnmarshalUIMessagePart(data)
			if err != nil {
				return nil, err
			}
			messages[i].Parts = append(messages[i].Parts, part)
		}
	}
	options := []ai.ConvertOption{ai.WithDataParts(func(part ai.DataUIPart) (ai.UserContentPart, error) {
		if template := r.Options.ConvertDataPart[part.GetType()]; template != nil {
			return ai.UnmarshalUserContentPart(fill(template, part))
		}
		return nil, nil
	})}
	if r.Options.IgnoreIncompleteToolCalls {
		options = append(options, ai.IgnoreIncompleteToolCalls())
	}
	for name, tool := range r.Options.Tools {
		options = append(options, ai.WithTool(name, outputHook(tool.ToModelOutput)))
	}
	return ai.ConvertToModelMessages(messages, options...)
}

func outputHook(template json.RawMessage) ai.ToolOutputHook {
	if template == nil {
		return nil
	}
	return func(call ai.ToolPart, _ json.RawMessage) (ai.ToolResultOutput, error) {
		return ai.UnmarshalToolResultOutput(fill(template, call))
	}
}

var placeholder = regexp.MustCompile(`\{\s*"\$get":\s*"(\w+)"\s*\}`)

func fill(template json.RawMessage, argument any) []byte {
	var fields map[string]json.RawMessage
	must(0, json.Unmarshal(must(json.Marshal(argument)), &fields))
	return placeholder.ReplaceAllFunc(template, func(match []byte) []byte {
		return must(json.Marshal(fields[string(placeholder.FindSubmatch(match)[1])]))
	})
}

func sign(r request) (any, error) {
	var call struct{ ApprovalID, ToolCallID, ToolName, InputText json.RawMessage }
	if err := json.Unmarshal(r.Input, &call); err != nil {
		return nil, err
	}
	return ai.SignApproval([]byte(r.Options.Secret), text(call.ApprovalID), text(call.ToolCallID), text(call.ToolName), []byte(text(call.InputText)))
}

// screen is not in the contract, and serves tests/languages/test_screening.py.
func screen(r request) (any, error) {
	var messages ai.UIMessages
	must(0, json.Unmarshal(r.Input, &messages))
	return true, ai.ScreenMessages(messages, r.Options.Allow...)
}

func verify(r request) (any, error) {
	var messages ai.UIMessages
	if err := json.Unmarshal(r.Input, &messages); err != nil {
		return nil, err
	}
	calls, err := ai.VerifyApprovals(ai.ChatRequest{Messages: messages}, []byte(r.Options.Secret))
	ids := []string{}
	for _, call := range calls {
		ids = append(ids, call.GetToolCallID())
	}
	return ids, err
}
