"""VoiceOver looks up the real focus for itself, so on a Mac an announcement is AppKit's own."""

import plistlib
from ctypes import CDLL, c_long, c_void_p
from functools import cache

_HIGH_PRIORITY = 90


@cache
def _app_kit() -> tuple[CDLL, c_void_p, c_void_p]:
    """The library, the application, and the name of the notification."""
    kit = CDLL("/System/Library/Frameworks/AppKit.framework/AppKit")
    kit.CFDataCreate.restype = kit.CFPropertyListCreateWithData.restype = c_void_p
    return kit, c_void_p.in_dll(kit, "NSApp"), c_void_p.in_dll(kit, "NSAccessibilityAnnouncementRequestedNotification")


def announce(text: str) -> None:
    kit, app, notification = _app_kit()
    details = plistlib.dumps({"AXAnnouncementKey": text, "AXPriorityKey": _HIGH_PRIORITY}, fmt=plistlib.FMT_BINARY)
    data = c_void_p(kit.CFDataCreate(None, details, c_long(len(details))))
    dictionary = c_void_p(kit.CFPropertyListCreateWithData(None, data, c_long(0), None, None))
    kit.NSAccessibilityPostNotificationWithUserInfo(app, notification, dictionary)
    kit.CFRelease(dictionary)
    kit.CFRelease(data)
