"""Takes from Chromium what MDN's compatibility data says that Safari 15.0 lacks."""

import re

_WITHOUT_FUNCTIONS = """(() => {
  const lacking = [
    [window, "structuredClone BroadcastChannel OffscreenCanvas HTMLDialogElement requestIdleCallback"],
    [HTMLDialogElement.prototype, "show showModal close"],
    [AbortSignal, "timeout any"],
    [AbortSignal.prototype, "reason throwIfAborted"],
    [Array, "fromAsync"],
    [Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with"],
    [String.prototype, "at isWellFormed toWellFormed"],
    [Iterator.prototype, "map filter find flatMap forEach some every reduce take drop toArray"],
    [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
    [Object, "hasOwn groupBy"],
    [Map, "groupBy"],
    [Promise, "withResolvers try"],
    [URL, "parse canParse"],
    [HTMLFormElement.prototype, "requestSubmit"],
    [PointerEvent.prototype, "getCoalescedEvents"],
  ];
  for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
  const supports = CSS.supports;
  CSS.supports = (property, value) => !property.startsWith("contain") && supports(property, value);
})()"""

# A browser drops what it does not know, so a changed name is as good as a missing feature.
_LACKING_IN_CSS = re.compile(
    r"(?<=\d)(?:[dsl]v[hw]|cq\w+)\b|\bcontain(?:er-type|er)?(?=:)|(?<=@)(?:container|layer)\b"
    r"|(?<=:)(?:has|focus-visible|backdrop)\b|\b(?:color-mix|subgrid|accent-color)\b"
    r"|\b(?:width|height)(?= [<>])"
)


def imitate_safari_15(visitor):
    def without_new_css(route):
        address = route.request.url.replace(visitor.home, f"{visitor.server.url}/")
        response = route.fetch(url=address)
        route.fulfill(response=response, body=_LACKING_IN_CSS.sub(r"unknown\g<0>", response.text()))

    visitor.context.add_init_script(_WITHOUT_FUNCTIONS)
    visitor.context.route("**/*.css", without_new_css)
    return visitor
