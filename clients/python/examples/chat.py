from collections.abc import Callable

from recollect_client import Recollect


def chat(memory: Recollect, model: Callable[[str], str], user: str, session: str, text: str) -> str:
    known = memory.append(
        session, scope=user, messages=[{"role": "user", "content": text}], context={}
    )["context"]
    reply = model(f"{known['text'] if known else ''}\n\nUser: {text}")
    memory.append(session, scope=user, messages=[{"role": "assistant", "content": reply}])
    return reply
