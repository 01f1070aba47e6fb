/* ---- Events ---- */

#ifdef ETHO_CALLS_FENCE
static void do_nothing(void)
{
}

void etho_fence(void)
{
#if defined(_M_ARM64)
    __dmb(0xb);
#endif
    void (*volatile unseen)(void) = do_nothing;
    unseen();
}
#endif

/* The counts go round at twice the size, which tells a full ring from an empty one. */
static uint8_t count_on(unsigned count, unsigned size)
{
    return (uint8_t)(count + 1 == 2 * size ? 0 : count + 1);
}

static unsigned place_in_ring(unsigned count, unsigned size)
{
    return count < size ? count : count - size;
}

unsigned etho_queue_length(const etho_queue *queue, unsigned size)
{
    unsigned added = etho_acquire(&queue->added);
    unsigned taken = etho_acquire(&queue->taken);
    return (added < taken ? 2 * size : 0) + added - taken + etho_acquire(&queue->own_count);
}

bool etho_queue_is_valid(const etho_queue *queue, unsigned size)
{
    return queue->added < 2 * size && queue->taken < 2 * size && queue->own_first < size &&
           queue->own_count <= size &&
           etho_queue_length(queue, size) <= size + (queue->own_count > 0);
}

unsigned etho_queue_room(const etho_queue *queue, unsigned size)
{
    return etho_queue_length(queue, size) < size ? place_in_ring(queue->added, size)
                                                 : ETHO_NO_PLACE;
}

void etho_queue_add(etho_queue *queue, unsigned size)
{
    etho_release(&queue->added, count_on(queue->added, size));
}

unsigned etho_queue_add_own(etho_queue *queue, unsigned size, uint8_t *turns)
{
    unsigned place = place_in_ring((unsigned)queue->own_first + queue->own_count, size);
    if (etho_queue_length(queue, size) >= size) {
        return ETHO_NO_PLACE;
    }
    turns[place] = etho_acquire(&queue->added);
    etho_release(&queue->own_count, (uint8_t)(queue->own_count + 1));
    return size + place;
}

unsigned etho_queue_first(const etho_queue *queue, unsigned size, const uint8_t *turns)
{
    bool is_own = turns != NULL && queue->own_count > 0 && turns[queue->own_first] == queue->taken;
    return is_own ? size + queue->own_first : place_in_ring(queue->taken, size);
}

void etho_queue_drop(etho_queue *queue, unsigned size, unsigned place)
{
    if (place < size) {
        etho_release(&queue->taken, count_on(queue->taken, size));
    } else {
        queue->own_first = (uint8_t)place_in_ring(queue->own_first + 1U, size);
        etho_release(&queue->own_count, (uint8_t)(queue->own_count - 1));
    }
}
