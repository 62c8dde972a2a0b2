/* libdeskhand runs deskhand's commands inside another program, with JSON for requests and replies.
 * docs/reference/c-library.md is its manual. Every string is UTF-8 and ends in NUL. Any thread may
 * call any function at any time, but a session must not be used after deskhand_close was called for
 * it. */
#ifndef DESKHAND_H
#define DESKHAND_H

#ifndef DESKHAND_EXPORT
#define DESKHAND_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct deskhand_session deskhand_session;

/* Opens a session. `options` is NULL, or a JSON object with any of the keys "desktop", "folder",
 * "environment" and "headless". Returns NULL on failure. If `failure` is not NULL, `*failure`
 * receives the JSON of the failure, or NULL on success. */
DESKHAND_EXPORT deskhand_session* deskhand_open(const char* options, char** failure);

/* Runs a command, such as "click" or "windows move". `parameters` is NULL or a JSON object.
 * Returns the command's exit code, 0 or 1. If `reply` is not NULL, `*reply` receives what the
 * command prints with --json. `*reply` is NULL only if memory ran out. */
DESKHAND_EXPORT int deskhand_call(deskhand_session* session, const char* command,
                                  const char* parameters, char** reply);

/* Frees a string that the library has returned. `text` may be NULL. */
DESKHAND_EXPORT void deskhand_free(char* text);

/* Cancels the running calls, waits for them, and frees the session. `session` may be NULL. */
DESKHAND_EXPORT void deskhand_close(deskhand_session* session);

#ifdef __cplusplus
}
#endif

#endif
