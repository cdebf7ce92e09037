/* Divisors, factorials and combinations, exact for every class. */
#include "runtime/matlab/builtins/math/operands.h"
#include "runtime/matlab/core/frame.h"

/* Euclid's algorithm, keeping the factors for which x * factors[0] + y * factors[1] is the gcd. */
static void find_bezout_factors(DaWide x, DaWide y, DaWide factors[2]) {
    DaWide row[3] = {1, 0, (DaWide)da_magnitude(x)}, next[3] = {0, 1, (DaWide)da_magnitude(y)};
    while (next[2] != 0) {
        DaWide quotient = row[2] / next[2];
        for (int k = 0; k < 3; k++) {
            DaWide rest = row[k] - quotient * next[k];
            row[k] = next[k];
            next[k] = rest;
        }
    }
    factors[0] = row[0] * ((x > 0) - (x < 0));
    factors[1] = row[1] * ((y > 0) - (y < 0));
}

static DArray *common_divisors(const MMCall *call, const DArray *a, const DArray *b) {
    DArray *result = mm_new_expanded(call, da_arithmetic_class(call->function->name, a, b), a, b);
    for (MMPairs at = mm_pairs(result, a, b); at.out < result->numel; mm_next_pair(&at)) {
        DaWide x = da_wide_at(a, at.left), y = da_wide_at(b, at.right);
        da_set_wide_at(result, at.out, (DaWide)mm_common_divisor(da_magnitude(x), da_magnitude(y)));
    }
    return result;
}

static bool is_unsigned(DaClass cls) {
    return cls == DA_UINT8 || cls == DA_UINT16 || cls == DA_UINT32 || cls == DA_UINT64;
}

void mm_gcd(const MMCall *call) {
    DArray *a = mm_arg_whole_array(call, 0), *b = mm_arg_whole_array(call, 1);
    DArray *result = call->out[0] = common_divisors(call, a, b);
    if (call->nargout > 1 && is_unsigned(result->cls))
        mm_fail(call, "MATLAB:gcd:unsupportedType", "The Bezout coefficients need a signed class.");
    for (int output = 1; output < call->nargout; output++) {
        call->out[output] = mm_new_expanded(call, result->cls, a, b);
        for (MMPairs at = mm_pairs(result, a, b); at.out < result->numel; mm_next_pair(&at)) {
            DaWide factors[2];
            find_bezout_factors(da_wide_at(a, at.left), da_wide_at(b, at.right), factors);
            da_set_wide_at(call->out[output], at.out, factors[output - 1]);
        }
    }
}

void mm_lcm(const MMCall *call) {
    DArray *a = mm_arg_whole_array(call, 0), *b = mm_arg_whole_array(call, 1);
    DArray *divisors = da_binary(DA_MAX, common_divisors(call, a, b), da_scalar(1), DA_SPARE_LEFT);
    DArray *quotients = da_binary(DA_RDIVIDE, b, divisors, DA_SPARE_RIGHT);
    call->out[0] =
        da_unary(DA_ABS, da_binary(DA_TIMES, a, quotients, DA_SPARE_RIGHT), DA_SPARE_LEFT);
}

void mm_factorial(const MMCall *call) {
    enum { FIRST_INFINITE = 171 };
    static long double factorials[FIRST_INFINITE + 1]; /* exact as far as uint64 reaches */
    if (factorials[0] == 0)
        for (int n = 0; n <= FIRST_INFINITE; n++)
            factorials[n] = n == 0 ? 1 : n * factorials[n - 1];
    DArray *value = mm_arg_natural_array(call, 0);
    DaClass cls = da_arithmetic_class("factorial", value, value);
    DArray *result = call->out[0] = da_new(cls, false, value->ndims, value->dims);
    for (int64_t i = 0; i < value->numel; i++) {
        long double product = factorials[(int)da_min(da_real_at(value, i), FIRST_INFINITE)];
        if (da_class_is_integer(cls))
            da_set_wide_at(result, i, (DaWide)fminl(product, 0x1p64L));
        else
            da_set_real_at(result, i, (double)product);
    }
}

/* Exact while it is below 2^64; from there on `exact` is 0. */
typedef struct Binomial {
    DaMagnitude exact;
    long double rounded;
} Binomial;

static Binomial binomial(DaMagnitude n, DaMagnitude k) {
    if (k > n)
        return (Binomial){0, 0};
    Binomial result = {1, 1};
    k = k < n - k ? k : n - k;
    for (DaMagnitude i = 1; i <= k && result.rounded < INFINITY; i++) {
        result.rounded = result.rounded * (long double)(n - k + i) / (long double)i;
        result.exact = result.rounded < 0x1p64L ? result.exact * (n - k + i) / i : 0;
    }
    return result;
}

static DArray *count_choices(const MMCall *call, DaWide k) {
    const DArray *total = mm_arg_natural_array(call, 0);
    if (k > da_wide_at(total, 0))
        mm_fail(call, "MATLAB:nchoosek:KOutOfRange", "k must not exceed n");
    Binomial count = binomial((DaMagnitude)da_wide_at(total, 0), (DaMagnitude)k);
    DArray *result = da_new_matrix(da_arithmetic_class("nchoosek", total, call->args[1]), 1, 1);
    if (count.exact)
        da_set_wide_at(result, 0, (DaWide)count.exact);
    else
        da_set_real_at(result, 0, (double)count.rounded);
    if (!count.exact || da_wide_at(result, 0) != (DaWide)count.exact)
        mm_warn("MATLAB:nchoosek:LargeCoefficient", "nchoosek: the result is not exact in %s",
                da_class_of(result));
    return result;
}

/* One choice in each row, in the order of a dictionary of places. */
static DArray *list_choices(const DArray *set, int64_t k) {
    long double count = binomial((DaMagnitude)set->numel, (DaMagnitude)k).rounded;
    int64_t rows = llroundl(fminl(count, 2.0L * DA_MAX_NUMEL));
    DArray *result = da_new_like(set, 2, (int64_t[]){rows, k});
    int64_t *places = da_scratch(rows > 0 ? k : 0, sizeof *places), moved = 0, next = 0;
    for (int64_t row = 0; row < rows && k > 0; row++) {
        for (int64_t j = moved; j < k; j++)
            places[j] = next++;
        for (int64_t j = 0; j < k; j++)
            da_copy_elements(result, row + j * rows, set, places[j], 1);
        for (moved = k - 1; moved > 0 && places[moved] == set->numel - k + moved;)
            moved--;
        next = places[moved] + 1;
    }
    return result;
}

void mm_nchoosek(const MMCall *call) {
    DArray *set = call->args[0];
    int64_t k = mm_arg_integer(call, 1);
    if (k < 0)
        mm_fail(call, "MATLAB:nchoosek:InvalidArg2", "k must not be negative");
    if (set->cls > DA_STRUCT || (set->numel > 0 && !da_is_vector(set)))
        mm_fail(call, "MATLAB:nchoosek:InvalidArg1",
                "the first argument must be a number or a vector");
    call->out[0] =
        set->numel == 1 && da_is_numeric(set) ? count_choices(call, k) : list_choices(set, k);
}
