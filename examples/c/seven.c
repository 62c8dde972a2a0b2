/* Starts a calculator, and presses its 7. */
#include <deskhand.h>
#include <stdio.h>

static int print(deskhand_session* session, const char* command, const char* parameters) {
  char* reply = NULL;
  const int failed = deskhand_call(session, command, parameters, &reply);
  puts(reply != NULL ? reply : "out of memory");
  deskhand_free(reply);
  return failed;
}

int main(void) {
  deskhand_session* session = deskhand_open(NULL, NULL);
  if (session == NULL) return 1;
  const int failed =
      print(session, "launch", "{\"program\": \"galculator\"}") ||
      print(session, "click", "{\"window\": \"galculator\", \"target\": \"7\", \"diff\": true}");
  deskhand_close(session);
  return failed;
}
