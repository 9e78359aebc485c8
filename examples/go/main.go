//go:generate aimessages types go --app ../languages-app.json --out internal/aimessages
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"
	"sync"

	ai "example/internal/aimessages"
)

var (
	secret  = []byte(ai.NewID() + ai.NewID()) // In production, one secret for all your servers.
	chats   sync.Map                          // In production, your database, by user and chat.
	results sync.Map                          // In production, your database, by the approval's id.
)

func chat(w http.ResponseWriter, r *http.Request) {
	// A form on another site can post with the user's cookies, but not as JSON.
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		http.Error(w, "Send the request as JSON.", http.StatusUnsupportedMediaType)
		return
	}
	var request ai.ChatRequest
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 32<<20)).Decode(&request)
	if err == nil && request.Messages == nil {
		err = errors.New("this backend needs all the messages")
	}
	approved, unsigned := ai.VerifyApprovals(request, secret)
	if err := errors.Join(err, ai.ScreenMessages(request.Messages), unsigned); err != nil {
		http.Error(w, "The request was refused: "+err.Error(), http.StatusBadRequest)
		return
	}

	reply := ai.NewReplyWriter(r.Context(), w, request, ai.WithApprovalSecret(secret))
	defer reply.Close()
	// Also after an error or a disconnect, so that a tool's result is kept.
	defer func() { chats.Store(request.ID, request.Messages.With(reply.Message())) }()
	reply.SendDenials()
	for _, call := range approved {
		reply.Send(runOnce(call))
	}
	prompt, err := ai.ConvertToModelMessages(request.Messages.With(reply.Message()), ai.IgnoreIncompleteToolCalls())
	if err != nil {
		log.Print(err)
		return // Close makes the client show an error.
	}
	model(prompt, reply)
	_, err = reply.Finish() // It also returns any error of Send.
	if err != nil && !errors.Is(err, ai.ErrDisconnected) {
		log.Print(err)
	}
}

// runOnce gives the first result again if a client posts an approval twice.
func runOnce(call ai.ToolPart) ai.UIMessageChunk {
	first, _ := results.LoadOrStore(call.GetApproval().ID, sync.OnceValue(func() ai.UIMessageChunk {
		result, err := refund(call)
		if err != nil {
			log.Print(err)
			return ai.ToolOutputErrorChunk{ToolCallID: call.GetToolCallID(), ErrorText: "The refund failed."}
		}
		return result
	}))
	return first.(func() ai.UIMessageChunk)()
}

func refund(call ai.ToolPart) (ai.UIMessageChunk, error) {
	if call.GetToolName() != "refund" {
		return nil, errors.New("there is no such tool")
	}
	input, err := ai.RefundTool.Input.Read(call.GetInput())
	if err != nil {
		return nil, err
	}
	log.Print("refunding order ", input.Order)
	return ai.RefundTool.OutputChunk(call.GetToolCallID(), ai.RefundOutput{Status: "refunded", Receipt: ai.Ptr(ai.NewID())})
}

// model stands in for a provider's client.
func model(prompt ai.ModelMessages, reply *ai.ReplyWriter) {
	said, id := lastQuestion(prompt), ai.NewID()
	reply.Send(ai.StartStepChunk{})
	switch {
	case said == "":
		reply.SendText("Is there anything else?")
	case strings.Contains(said, "refund"):
		call, _ := ai.RefundTool.InputChunk(id, ai.RefundInput{Order: 7}) // A constant that fits.
		reply.Send(call, ai.ToolApprovalRequestChunk{ToolCallID: id, ApprovalID: ai.NewID()})
	default:
		reply.Send(ai.TextStartChunk{ID: id})
		for _, word := range strings.SplitAfter("You said: "+said, " ") {
			reply.Send(ai.TextDeltaChunk{ID: id, Delta: word})
		}
		reply.Send(ai.TextEndChunk{ID: id})
	}
	reply.Send(ai.FinishStepChunk{})
}

func lastQuestion(prompt ai.ModelMessages) (said string) {
	if last := len(prompt) - 1; last >= 0 && prompt[last].GetRole() == "user" {
		for _, part := range prompt[last].(ai.UserModelMessage).Content.(ai.UserContentList) {
			if text, ok := part.(ai.TextPart); ok {
				said = text.Text
			}
		}
	}
	return said
}

func history(w http.ResponseWriter, r *http.Request) {
	saved, _ := chats.Load(r.PathValue("id"))
	messages, _ := saved.(ai.UIMessages)
	w.Header().Set("Content-Type", "application/json")
	json.NewEncoder(w).Encode(append([]ai.UIMessage{}, messages...)) // A new chat is [].
}

func main() {
	http.HandleFunc("POST /api/chat", chat)
	http.HandleFunc("GET /api/chat/{id}", history)
	log.Fatal(http.ListenAndServe("127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "8000"), nil))
}
