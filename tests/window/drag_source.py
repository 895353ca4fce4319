"""Another program: a small window from which the files that it was given can be dragged."""

import sys

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk

uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
window = Gtk.Window(title="Drag source", child=Gtk.Label(label="Files"), decorated=False)
window.get_child().add_controller(Gtk.DragSource(content=content))
window.set_default_size(120, 120)
window.present()
GLib.MainLoop().run()
