/* Answers each argument as an engine call: c-calls '{"call":"lights.new","level":"easy","seed":1}'
 */
#include <hangar.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    char* answer = hangar_call(argv[i], strlen(argv[i]));
    if (answer == NULL) return 1;
    puts(answer);
    hangar_free(answer);
  }
  return 0;
}
