# The shipped languages. docs/languages.md describes the keys, and how to add rows of your own.

C:
  extensions: .c
  compile: >-
    gcc {flags} -Wall -DONLINE_JUDGE -Wno-error=implicit-int -Wno-error=implicit-function-declaration
    -no-pie -idirafter . -x c {sources} -x none -o {program} -lm
  run: "{program}"
  c_family: true
  # GCC 14 turned old habits, such as an implicit `int`, into errors.
  gcc_flags: {14: -fpermissive}
  runtime_memory: 2MB
  sample: |
    #include <stdio.h>
    int main(void) { return puts("") < 0; }
  package: gcc

C++:
  extensions: .cpp .cc .cxx .c++
  # From GCC 15 on, an unoptimised build checks the library's preconditions; online judges do not.
  compile: >-
    g++ {flags} -Wall -DONLINE_JUDGE -D_GLIBCXX_NO_ASSERTIONS
    -no-pie -idirafter . -x c++ {sources} -x none -o {program} -lm
  run: "{program}"
  c_family: true
  # From GCC 13 on, an unoptimised function that lacks its `return` crashes; on SHUOJ it does not.
  gcc_flags: {13: -fno-unreachable-traps}
  precompile: [bits/stdc++.h, iostream]
  runtime_memory: 5MB
  sample: |
    #include <cstdio>
    int main() { return std::puts("") < 0; }
  package: g++

Python:
  extensions: .py .py3
  compile: python3 -s -S -m py_compile {sources}
  run: python3 -s -B {flags} {source}
  threads: true
  crashes_by_exit: true
  runtime_memory: 16MB
  readable: /etc/python3*
  # By default Python refuses integers of over 4,300 digits, and NumPy takes memory for each core.
  environment: >-
    PYTHONHASHSEED=0 PYTHONUTF8=1 PYTHONINTMAXSTRDIGITS=0 MALLOC_ARENA_MAX=1 OPENBLAS_NUM_THREADS=1
  line_mark: 'main.py", line '
  sample: print()
  package: python3

Pascal:
  extensions: .pas .pp
  compile: fpc -O2 -l- -v0ew -dONLINE_JUDGE {flags} -o{program} {source}
  run: "{program}"
  version: -iV
  crashes_by_exit: true
  readable: /etc/fpc*.cfg
  line_mark: main.pas(
  sample: begin end.
  package: fp-compiler

Java:
  extensions: .java
  # A build is too short to gain from the optimising JIT. Joining strings inline spares each run the
  # making of method handles.
  compile: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx512m -J-Xss64m
    -encoding UTF-8 -proc:none -XDstringConcat=inline -d . {flags} {sources}
  # With a young generation of fixed size, one array can take the whole memory limit. Reserved stack
  # pages would make a stack overflow take several times the stack in memory. The JVM's own warnings
  # would go to the output. By default the JIT spends a short run on code that only starts it up.
  run: >-
    java -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:-UsePerfData -Xrs
    -XX:+DisableAttachMechanism -XX:ActiveProcessorCount=1 -Xms{memory} -Xmx{memory} -Xmn32m
    -Xss{stack} -XX:StackReservedPages=0 -XX:-OmitStackTraceInFastThrow -Xlog:disable
    -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000
    -XX:Tier3CompileThreshold=10000 -XX:-UseContainerSupport
    -XX:+DisplayVMOutputToStderr -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {folder} {class}
  version: -J-Xmx32m -J-XX:+UseSerialGC -J-XX:-UsePerfData -version
  jvm: true
  threads: true
  crashes_by_exit: true
  # HUSTOJ's allowances.
  extra_time: 2s
  extra_memory: 64MB
  # For the JVM itself.
  runtime_memory: 160MB
  readable: /etc/java* /etc/.java /usr/share/javazi* /usr/share/tzdata-java
  environment: LC_ALL=C.UTF-8
  sample: "class Main { public static void main(String[] args) {} }"
  package: default-jdk-headless
