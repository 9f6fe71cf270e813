"""VoiceOver looks up the real focus for itself, so on a Mac an announcement is AppKit's own."""

import ctypes
import plistlib
from ctypes import c_char_p, c_long, c_void_p

_HIGH_PRIORITY = 90


def announce(text: str) -> None:
    kit = ctypes.CDLL("/System/Library/Frameworks/AppKit.framework/AppKit")
    kit.CFDataCreate.restype = kit.CFPropertyListCreateWithData.restype = c_void_p
    details = plistlib.dumps({"AXAnnouncementKey": text, "AXPriorityKey": _HIGH_PRIORITY}, fmt=plistlib.FMT_BINARY)
    data = c_void_p(kit.CFDataCreate(None, c_char_p(details), c_long(len(details))))
    dictionary = c_void_p(kit.CFPropertyListCreateWithData(None, data, c_long(0), None, None))
    request = c_void_p.in_dll(kit, "NSAccessibilityAnnouncementRequestedNotification")
    kit.NSAccessibilityPostNotificationWithUserInfo(c_void_p.in_dll(kit, "NSApp"), request, dictionary)
    kit.CFRelease(dictionary)
    kit.CFRelease(data)
