#include "load/dialect.hpp"

int main(int argc, char** argv) { return hangar::load::run(argc, argv); }
