// Stands for Python or a vendor's host program: it only loads the library that it is given.

#include <dlfcn.h>
#include <unistd.h>

int main(int argc, char** argv) {
  void* library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (!library || chdir("/") != 0) return 1;
  reinterpret_cast<void (*)()>(dlsym(library, "PrintResource"))();
}
