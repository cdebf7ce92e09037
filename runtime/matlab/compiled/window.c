#include "runtime/matlab/compiled/window.h"

MMWindow mm_put_and_look(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                         double value) {
    mm_put_slowly(slot, cls, count, i, j, k, value);
    return mm_window(*slot, cls);
}
