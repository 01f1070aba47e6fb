/* ---- Choosing among a node's children ---- */

static bool untried(const uint8_t *tried, unsigned child)
{
    return !etho_has_bit(tried, child);
}

/* The body of a function, where `score` is that of `child`. Not-a-number beats nothing. */
#define RETURN_BEST(score, bar)                                                                    \
    unsigned best = count, child;                                                                  \
    (bar) = (bar) > 0 ? (bar) : 0;                                                                 \
    for (child = 0; child < count; child++) {                                                      \
        if ((score) > (bar) && untried(tried, child)) {                                            \
            (bar) = (score);                                                                       \
            best = child;                                                                          \
        }                                                                                          \
    }                                                                                              \
    child = best;                                                                                  \
    if (child < count) {                                                                           \
        (score) = 0;                                                                               \
    }                                                                                              \
    return child

unsigned etho_pick_best(float *scores, unsigned count, const uint8_t *tried, float bar)
{
    RETURN_BEST(scores[child], bar);
}

unsigned etho_fixed_pick_best(etho_fixed *scores, unsigned count, const uint8_t *tried,
                              etho_fixed bar)
{
    RETURN_BEST(ETHO_RAW(scores[child]), ETHO_RAW(bar));
}

unsigned etho_integer_pick_best(int32_t *scores, unsigned count, const uint8_t *tried, int32_t bar)
{
    RETURN_BEST(scores[child], bar);
}

unsigned etho_short_pick_best(int16_t *scores, unsigned count, const uint8_t *tried, int bar)
{
    RETURN_BEST(scores[child], bar);
}

static bool is_positive(etho_wide x)
{
    return !IS_NEGATIVE(x) && !IS_ZERO(x);
}

unsigned etho_wide_pick_best(etho_long *scores, unsigned count, const uint8_t *tried, etho_wide bar)
{
    unsigned best = count, child;
    for (child = 0; child < count; child++) {
        if (ETHO_LESS(bar, scores[child]) && is_positive(scores[child]) && untried(tried, child)) {
            bar = scores[child];
            best = child;
        }
    }
    if (best < count) {
        etho_clear(&scores[best], sizeof(etho_long));
    }
    return best;
}

/* Where the weights' sum is too large for a float, they are shrunk. If it still is, the infinite
 * ones share the odds. */
typedef enum { AS_THEY_ARE, SHRUNK, ONLY_INFINITE } weighing;

static float weigh(const float *weights, const uint8_t *tried, unsigned child, weighing how)
{
    float weight = weights[child] > 0.0f && untried(tried, child) ? weights[child] : 0.0f;
    if (how == ONLY_INFINITE) {
        return weight > LARGEST_FLOAT ? 1.0f : 0.0f;
    }
    return how == SHRUNK ? etho_mul(weight, 0x1p-32f) : weight;
}

static float total_weight(const float *weights, unsigned count, const uint8_t *tried, weighing how)
{
    float total = 0.0f;
    for (unsigned child = 0; child < count; child++) {
        total += weigh(weights, tried, child, how);
    }
    return total;
}

unsigned etho_pick_random(etho_rng *rng, float *weights, unsigned count, const uint8_t *tried)
{
    weighing how = AS_THEY_ARE;
    float total = total_weight(weights, count, tried, how);
    while (total > LARGEST_FLOAT) {
        how = how == AS_THEY_ARE ? SHRUNK : ONLY_INFINITE;
        total = total_weight(weights, count, tried, how);
    }
    if (total == 0.0f) {
        return count;
    }
    float mark = etho_mul(total, draw_fraction(rng));
    float sum = 0.0f;
    unsigned chosen = 0;
    for (unsigned child = 0; child < count && !(mark < sum); child++) {
        float weight = weigh(weights, tried, child, how);
        sum += weight;
        chosen = weight > 0.0f ? child : chosen;
    }
    weights[chosen] = 0.0f;
    return chosen;
}

unsigned etho_wide_pick_random(etho_rng *rng, etho_long *weights, unsigned count,
                               const uint8_t *tried)
{
    SPARE(sum);
    SPARE(part);
    etho_wide rest = WIDEN(sum, 0);
    unsigned chosen = 0, child;
    for (child = 0; child < count; child++) {
        if (is_positive(weights[child]) && untried(tried, child)) {
            rest = etho_add64(rest, COPY(part, weights[child]));
        }
    }
    if (IS_ZERO(rest)) {
        return count;
    }
    rest = AS_WIDE(draw_up_to(rng, AS_SIZE(etho_add64(rest, WIDEN(part, -1)))));
    for (child = 0; child < count && !IS_NEGATIVE(rest); child++) {
        if (is_positive(weights[child]) && untried(tried, child)) {
            rest = etho_sub64(rest, COPY(part, weights[child]));
            chosen = child;
        }
    }
    etho_clear(&weights[chosen], sizeof(etho_long));
    return chosen;
}

static SHARED uint32_t fixed_weight(const etho_fixed *weights, const uint8_t *tried, unsigned child)
{
    return untried(tried, child) ? (uint32_t)etho_max32(ETHO_RAW(weights[child]), 0) : 0;
}

/* The mark is the total times the draw, as a fraction. The child whose weight passes it wins. */
unsigned etho_fixed_pick_random(etho_rng *rng, etho_fixed *weights, unsigned count,
                                const uint8_t *tried)
{
    etho_halves mark;
    uint32_t total = 0, weight, draw;
    unsigned carries = 0, child;
    for (child = 0; child < count; child++) {
        weight = fixed_weight(weights, tried, child);
        total += weight;
        carries += total < weight;
    }
    if (total == 0 && carries == 0) {
        return count;
    }
    draw = etho_draw(rng);
    multiply(&mark, draw, carries, share(total, draw));
    carries = (unsigned)mark.high;
    for (child = 0;; child++) {
        weight = fixed_weight(weights, tried, child);
        if (mark.low < weight && carries-- == 0) {
            ETHO_RAW(weights[child]) = 0;
            return child;
        }
        mark.low -= weight;
    }
}

unsigned etho_short_pick_random(etho_rng *rng, int16_t *weights, unsigned count,
                                const uint8_t *tried)
{
    int rest = 0;
    unsigned child;
    for (child = 0; child < count; child++) {
        if (weights[child] < 0 || !untried(tried, child)) {
            weights[child] = 0;
        }
        rest += weights[child];
    }
    if (rest == 0) {
        return count;
    }
    rest = (int)etho_draw_below(rng, (unsigned)rest);
    for (child = 0; rest >= weights[child]; child++) {
        rest -= weights[child];
    }
    weights[child] = 0;
    return child;
}
