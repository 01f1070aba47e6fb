/* ---- Numbers, a bit at a time, so that no float code and no division is linked ---- */

#define SIGN UINT32_C(0x80000000)
#define LEADING_ONE UINT32_C(0x800000)

/* The exponent at which a float's mantissa counts whole numbers, and the one for 65,536ths. */
enum { WHOLE_EXPONENT = 150, FIXED_EXPONENT = WHOLE_EXPONENT - 16 };

/* Rounds to the nearest, and ties to even. A carry out of the mantissa lands in the exponent. */
static uint32_t float_of(uint32_t size, unsigned exponent)
{
    bool is_half = false;
    bool is_beyond = false;
    if (size == 0) {
        return 0;
    }
    for (; size < LEADING_ONE; size <<= 1) {
        exponent--;
    }
    for (; size >= LEADING_ONE * 2; size >>= 1) {
        is_beyond = is_beyond || is_half;
        is_half = size & 1;
        exponent++;
    }
    return ((uint32_t)(exponent - 1) << 23) + size + (is_half && (is_beyond || (size & 1)));
}

/* Rounds to the nearest, and halves up. */
static uint32_t size_at(uint32_t size, unsigned exponent, unsigned wanted)
{
    bool is_half = false;
    for (; exponent > wanted; exponent--) {
        size = size & SIGN ? UINT32_MAX : size << 1;
    }
    for (; exponent < wanted; exponent++) {
        is_half = size & 1;
        size >>= 1;
    }
    return size + is_half;
}

bool etho_convert_number(uint32_t *word, unsigned from, unsigned to)
{
    bool is_negative = from != ETHO_AS_UNSIGNED && (*word & SIGN);
    uint32_t size = is_negative ? 0 - *word : *word;
    unsigned exponent = from == ETHO_AS_FIXED ? FIXED_EXPONENT : WHOLE_EXPONENT;
    if (from == ETHO_AS_FLOAT) {
        if ((*word & ~SIGN) > UINT32_C(0x7f800000)) {
            return false;
        }
        size = (*word & (LEADING_ONE - 1)) | LEADING_ONE;
        exponent = (uint8_t)(*word >> 23);
    }
    if (to == ETHO_AS_FLOAT) {
        *word = float_of(size, exponent) | (is_negative ? SIGN : 0);
        return true;
    }
    uint32_t most = to != ETHO_AS_UNSIGNED ? SIGN - !is_negative : is_negative ? 0 : UINT32_MAX;
    size = size_at(size, exponent, to == ETHO_AS_FIXED ? FIXED_EXPONENT : WHOLE_EXPONENT);
    size = size < most ? size : most;
    *word = is_negative ? 0 - size : size;
    return true;
}

/* Long multiplication into 96 bits, and then long division. */
void etho_scale_count(etho_record *count, uint32_t times, uint32_t extra, uint32_t per)
{
    uint32_t low = 0;
    uint32_t high = 0;
    uint32_t top = 0;
    for (unsigned step = 0; step < 32 + 64; step++, times <<= 1, extra <<= 1) {
        bool is_over = top & SIGN;
        top = top << 1 | high >> 31;
        high = high << 1 | low >> 31;
        low = low << 1 | extra >> 31;
        if (times & SIGN) {
            low += count->low;
            top += low < count->low && ++high == 0;
            high += count->high;
            top += high < count->high;
        }
        if (step >= 31 && (is_over || top >= per)) {
            if (step == 31) {
                low = high = UINT32_MAX;
                break;
            }
            top -= per;
            low |= 1;
        }
    }
    count->low = low;
    count->high = high;
}
