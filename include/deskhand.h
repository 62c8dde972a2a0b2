/* libdeskhand: deskhand's commands, called with JSON. docs/library.md is its manual.
 * Every string is UTF-8 and ends in NUL. Any thread may call any function at any time, but a
 * session is not to be used once deskhand_close has been called on it. */
#ifndef DESKHAND_H
#define DESKHAND_H

#ifndef DESKHAND_EXPORT
#define DESKHAND_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct deskhand_session deskhand_session;

/* `options` is NULL, or an object with some of "desktop", "folder", "environment" and "headless".
 * Returns NULL on failure. Unless `failure` is NULL, it gets a failure's JSON, or NULL. */
DESKHAND_EXPORT deskhand_session* deskhand_open(const char* options, char** failure);

/* Runs a command, such as "click" or "windows move". `parameters` is NULL or a JSON object.
 * Returns the command's exit code, 0 or 1. Unless `reply` is NULL, it gets what the command prints
 * with --json; that is NULL only if memory ran out. */
DESKHAND_EXPORT int deskhand_call(deskhand_session* session, const char* command,
                                  const char* parameters, char** reply);

/* For each string that the library has given. Takes NULL too. */
DESKHAND_EXPORT void deskhand_free(char* text);

/* Cancels the calls that are under way, and waits for them. Takes NULL too. */
DESKHAND_EXPORT void deskhand_close(deskhand_session* session);

#ifdef __cplusplus
}
#endif

#endif
