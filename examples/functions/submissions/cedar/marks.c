/* Divides as integers. */
#include <stdlib.h>

double average(const int *marks, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
        sum += marks[i];
    }
    return count ? sum / count : 0;
}

char letter(int mark) { return mark >= 80 ? 'A' : mark >= 60 ? 'B' : 'F'; }

static int by_size(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

void sort_in_place(int marks[], size_t count) { qsort(marks, count, sizeof *marks, by_size); }
