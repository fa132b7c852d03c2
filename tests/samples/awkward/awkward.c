/* Does what its input's first word says. Whatever it could learn of another case, it prints. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <unistd.h>

static int cases;

static void farewell(void) { puts("farewell"); }

static void *work(void *unused) {
  puts("from a thread");
  return unused;
}

int main(int count, char **arguments) {
  char word[32] = "";
  int number = 0;
  if (scanf("%31s %d", word, &number) != 2) {
    return 1;
  }
  printf("%s %d, case %d, %s\n", word, number, ++cases, arguments[count - 1]);
  printf("left: %d\n", access("left", F_OK) == 0);
  if (!strcmp(word, "hook")) {
    atexit(farewell);
  } else if (!strcmp(word, "unflushed")) {
    fflush(stdout);
    printf("lost");
    _exit(0);
  } else if (!strcmp(word, "closes")) {
    fclose(stdout);
  } else if (!strcmp(word, "rewinds")) {
    rewind(stdin);
    printf("%c\n", getchar());
  } else if (!strcmp(word, "limit")) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    printf("few files: %d\n", files.rlim_cur == 9);
    files.rlim_cur = 9;
    setrlimit(RLIMIT_NOFILE, &files);
  } else if (!strcmp(word, "kit")) {
    printf("kit: %d\n", fopen("/tmp/.kit/testfest", "r") != NULL);
  } else if (!strcmp(word, "file")) {
    fclose(fopen("left", "w"));
  } else if (!strcmp(word, "folder")) {
    printf("made: %d\n", mkdir("left", 0700) == 0);
  } else if (!strcmp(word, "shared")) {
    printf("new: %d\n", shmget(24, 64, IPC_CREAT | IPC_EXCL | 0600) >= 0);
  } else if (!strcmp(word, "process")) {
    fflush(stdout);
    return system("touch left");
  } else if (!strcmp(word, "thread")) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
  }
  return 0;
}
