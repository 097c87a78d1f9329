"""What no page may do in any browser test."""


def watch(target, problems):
    """Adds to `problems` each console error and each outside request of a page or a context, and accepts its dialogs.

    A failed load is no error here, since tests ask for what is refused on purpose.
    """

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith("http://127.0.0.1:"):
            problems.append(request.url)

    target.on("console", on_console)
    target.on("request", on_request)
    target.on("dialog", lambda dialog: dialog.accept())
