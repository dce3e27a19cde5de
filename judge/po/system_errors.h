/* An error gives the C library's words for `errno` as an id. These are the ones that users meet.
 * Only xgettext reads this file. */
N_("No such file or directory");
N_("Permission denied");
N_("Operation not permitted");
N_("File exists");
N_("Not a directory");
N_("Is a directory");
N_("Directory not empty");
N_("File name too long");
N_("File too large");
N_("Too many levels of symbolic links");
N_("Too many open files");
N_("Read-only file system");
N_("No space left on device");
N_("Disk quota exceeded");
N_("Input/output error");
N_("Cannot allocate memory");
N_("Resource temporarily unavailable");
N_("Broken pipe");
