/* Testing, factoring and listing primes, exact up to 2^64. */
#include "runtime/matlab/builtins/math/operands.h"

static uint64_t multiply_modulo(uint64_t x, uint64_t y, uint64_t modulus) {
    return modulus >> 32 ? (uint64_t)((DaMagnitude)x * y % modulus) : x * y % modulus;
}

static bool passes_miller_rabin(uint64_t n, uint64_t base) {
    int twos = __builtin_ctzll(n - 1);
    uint64_t power = 1;
    for (uint64_t bits = (n - 1) >> twos; bits; bits /= 2) {
        if (bits % 2)
            power = multiply_modulo(power, base, n);
        base = multiply_modulo(base, base, n);
    }
    if (power == 1)
        return true;
    for (; twos > 1 && power != n - 1; twos--)
        power = multiply_modulo(power, power, n);
    return power == n - 1;
}

/* No composite below 2^64 passes for all these bases, nor one below 2^31 for the first four. */
static bool is_prime(uint64_t n) {
    static const uint8_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    if (n < 2)
        return false;
    for (size_t i = 0; i < sizeof bases; i++)
        if (n % bases[i] == 0)
            return n == bases[i];
    for (size_t i = 0; i < (n >> 31 ? sizeof bases : 4); i++)
        if (!passes_miller_rabin(n, bases[i]))
            return false;
    return true;
}

void mm_isprime(const MMCall *call) {
    DArray *value = mm_arg_natural_array(call, 0);
    DArray *result = call->out[0] = da_new(DA_LOGICAL, false, value->ndims, value->dims);
    for (int64_t i = 0; i < value->numel; i++) {
        DaWide n = da_wide_at(value, i); /* a float beyond 64 bits is even */
        ((uint8_t *)result->data)[i] = n <= UINT64_MAX && is_prime((uint64_t)n);
    }
}

/* Some proper divisor of a composite number: by trial, and then by Pollard's rho. */
static uint64_t find_divisor(uint64_t n) {
    for (uint64_t trial = 2; trial < 256; trial++)
        if (n % trial == 0)
            return trial;
    for (uint64_t increment = 1; true; increment++) {
        uint64_t slow = 2, fast = 2, divisor = 1;
        while (divisor == 1) {
            slow = multiply_modulo(slow, slow, n) + increment;
            fast = multiply_modulo(fast, fast, n) + increment;
            fast = multiply_modulo(fast, fast, n) + increment;
            divisor = (uint64_t)mm_common_divisor(slow > fast ? slow - fast : fast - slow, n);
        }
        if (divisor != n)
            return divisor;
    }
}

/* Inserts the factors of n into a sorted list, and returns its new length. */
static int insert_factors(uint64_t n, uint64_t *factors, int count) {
    if (n > 3 && !is_prime(n)) {
        uint64_t divisor = find_divisor(n);
        return insert_factors(n / divisor, factors, insert_factors(divisor, factors, count));
    }
    int place = count;
    for (; place > 0 && factors[place - 1] > n; place--)
        factors[place] = factors[place - 1];
    factors[place] = n;
    return count + 1;
}

void mm_factor(const MMCall *call) {
    const DArray *value = mm_arg_natural_array(call, 0);
    if (value->numel != 1)
        mm_fail(call, "MATLAB:factor:NonScalarInput", "the argument must be one number");
    if (da_is_float(value) && da_real_at(value, 0) > (value->cls == DA_SINGLE ? 0x1p24 : 0x1p53))
        mm_fail(call, "MATLAB:factor:InputOutOfRange", "the number must not exceed flintmax");
    uint64_t factors[64];
    int count = insert_factors((uint64_t)da_wide_at(value, 0), factors, 0);
    call->out[0] = da_new_matrix(da_arithmetic_class("factor", value, value), 1, count);
    for (int k = 0; k < count; k++)
        da_set_wide_at(call->out[0], k, factors[k]);
}

/* The sieve holds the odd numbers; the place of 1 stands for 2. */
void mm_primes(const MMCall *call) {
    double limit = mm_arg_real(call, 0);
    int64_t size = limit >= 2 ? (int64_t)(da_min(limit, 0x1p60) + 1) / 2 : 0, count = 0;
    bool *is_composite = da_zeros(DA_LOGICAL, false, 2, (int64_t[]){size, 1})->data;
    for (int64_t odd = 3; odd * odd / 2 < size; odd += 2)
        for (int64_t k = odd * odd / 2; !is_composite[odd / 2] && k < size; k += odd)
            is_composite[k] = true;
    for (int64_t k = 0; k < size; k++)
        count += !is_composite[k];
    DArray *result = da_new_matrix(DA_DOUBLE, 1, count);
    double *out = result->data;
    for (int64_t k = 0; k < size; k++)
        if (!is_composite[k])
            *out++ = k == 0 ? 2 : (double)(2 * k + 1);
    call->out[0] = da_cast(result, da_arithmetic_class("primes", call->args[0], call->args[0]));
}
