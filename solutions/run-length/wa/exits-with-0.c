/* Reports a wrong call, but not in its exit status. */
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        puts("Usage: pack IN OUT");
        return 0;
    }
    FILE *in = fopen(argv[1], "rb");
    FILE *out = in ? fopen(argv[2], "wb") : NULL;
    if (!out) {
        printf("Cannot open %s\n", in ? argv[2] : argv[1]);
        return 2;
    }
    long read = 0, written = 0;
    int next = fgetc(in);
    while (next != EOF) {
        int byte = next, length = 0;
        while (next == byte && length < 255) {
            length++;
            next = fgetc(in);
        }
        fputc(length, out);
        fputc(byte, out);
        read += length;
        written += 2;
    }
    fclose(in);
    fclose(out);
    printf("%ld %ld\n", read, written);
    return 0;
}
