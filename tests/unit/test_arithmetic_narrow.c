/* The same tests, with the division and the product that small processors use. */
#define ETHO_WIDE_DIVISION 0
#define ETHO_WIDE_PRODUCT 0

// NOLINTBEGIN(bugprone-suspicious-include)
#include "etho.c"
#include "test_arithmetic.c"
// NOLINTEND(bugprone-suspicious-include)
