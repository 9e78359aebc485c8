"""Reads a chat through the types of app.json. In this folder:

aimessages generate app.json --out weather_chat
python main.py
"""

from weather_chat import APP, ProgressDataPart, UIMessage, WeatherToolOutputAvailable

from aimessages import MessageValidationError, validate_ui_messages


def reply(city: object) -> dict[str, object]:
    call = {
        "type": "tool-weather",
        "toolCallId": "call-1",
        "state": "output-available",
        "input": {"city": city},
        "output": {"celsius": 4.5, "sky": "rainy"},
    }
    progress = {"type": "data-progress", "data": {"percent": 100}}
    return {"id": "m1", "role": "assistant", "parts": [call, progress]}


for part in UIMessage.model_validate(reply("Bergen")).parts:
    match part:
        case WeatherToolOutputAvailable():
            print(f"{part.input.city}: {part.output.celsius} C, {part.output.sky}")
        case ProgressDataPart():
            print(f"{part.data.percent}% done")

try:
    validate_ui_messages([reply(5003)], app=APP)
except MessageValidationError as error:
    print(f"Refused: {error.issues[0].path}")
