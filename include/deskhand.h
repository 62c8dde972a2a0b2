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
typedef struct deskhand_cancellation deskhand_cancellation;

/* Returns the library's version, such as "1.2.3". Do not free the string. */
DESKHAND_EXPORT const char* deskhand_version(void);

/* Opens a session. `options` is NULL, or a JSON object with any of the keys "desktop", "folder",
 * "environment" and "headless". Returns NULL on failure. If `failure` is not NULL, `*failure`
 * receives the JSON of the failure, or NULL on success. */
DESKHAND_EXPORT deskhand_session* deskhand_open(const char* options, char** failure);

/* Runs a command, such as "click" or "windows move". `parameters` is NULL or a JSON object.
 * Returns the command's exit code, 0 or 1. If `reply` is not NULL, `*reply` receives what the
 * command prints with --json. `*reply` is NULL only if memory ran out. */
DESKHAND_EXPORT int deskhand_call(deskhand_session* session, const char* command,
                                  const char* parameters, char** reply);

/* Runs a command as deskhand_call does, and stops it if deskhand_cancel is called for
 * `cancellation`, which may be NULL. A stopped call fails, and the "retry_safe" of its reply says
 * whether anything may have reached a program. A call that was cancelled beforehand does nothing.
 */
DESKHAND_EXPORT int deskhand_call_cancellable(deskhand_session* session, const char* command,
                                              const char* parameters,
                                              deskhand_cancellation* cancellation, char** reply);

/* Returns a new cancellation, or NULL if memory ran out. */
DESKHAND_EXPORT deskhand_cancellation* deskhand_cancellation_new(void);

/* Cancels the calls that use the cancellation, now and later. It returns at once. */
DESKHAND_EXPORT void deskhand_cancel(deskhand_cancellation* cancellation);

/* Frees a cancellation after its calls have returned. `cancellation` may be NULL. */
DESKHAND_EXPORT void deskhand_cancellation_free(deskhand_cancellation* cancellation);

/* Frees a string that the library has returned. `text` may be NULL. */
DESKHAND_EXPORT void deskhand_free(char* text);

/* Cancels the running calls, waits for them, and frees the session. `session` may be NULL. */
DESKHAND_EXPORT void deskhand_close(deskhand_session* session);

#ifdef __cplusplus
}
#endif

#endif
