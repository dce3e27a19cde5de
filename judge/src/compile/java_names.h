/* What Java's sources must be called, and which of their classes starts the program. */
#pragma once

#include "compile/bundle_file.h"

/* `javac` takes a public class only from a file of its name, whatever it was saved or sent as. */
void java_name_files(Arena *arena, BundleFiles files);
/* A provided `main` comes first if it is in `Main.java` or uses the student's classes. Any other
 * only tries out a library, so it comes after the student's. */
const char *java_main_class(Arena *arena, BundleFiles files, BundleFiles provided,
                            const char *entry);
