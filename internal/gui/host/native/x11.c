//go:build cgo && linux && !wayland

#include <X11/XKBlib.h>
#include <X11/Xlibint.h>
#include "_cgo_export.h"

static Display *watched;
static Window ours;
static Bool (*oldDestroy)(Display *, XEvent *, xEvent *);

static int onIOError(Display *d) {
	displayFailed(-1);
	return 0;
}

static int onError(Display *d, XErrorEvent *e) {
	displayFailed(e->resourceid == ours ? 0 : e->error_code);
	return 0;
}

// GLFW passes over this event, so a paused game would wait for ever with no window.
static Bool onDestroy(Display *d, XEvent *event, xEvent *wire) {
	Bool keep = oldDestroy(d, event, wire);
	if (event->xdestroywindow.window == ours)
		displayFailed(0);
	return keep;
}

void watchDisplay(void *display, unsigned long window) {
	watched = display;
	ours = window;
	XSetErrorHandler(onError);
	XSetIOErrorHandler(onIOError);
	oldDestroy = XESetWireToEvent(watched, DestroyNotify, onDestroy);
}

void expectDestroy(void) { ours = None; }

int lockIsOn(const char *name) {
	Bool on = False;
	XkbGetNamedIndicator(watched, XInternAtom(watched, name, False), NULL, &on, NULL, NULL);
	return on;
}
