/* The student's story in tests/reference/stories.md, one tick a line. */
#include "story.h"
#include "student.h"

NOTING_ACTION(student, cook)
NOTING_ACTION(student, wash_up)
NOTING_ACTION(student, sit_at_desk)
NOTING_ACTION(student, leave_desk)
NOTING_ACTION(student, take_notes)
NOTING_ACTION(student, turn_page)
NOTING_ACTION(student, fetch_ball)

#define TICK(calls, active, new_energy, new_hunger, new_homework)                                  \
    do {                                                                                           \
        assert_int_equal(student_tick(&student, etho_ms(500)), ETHO_RUNNING);                      \
        assert_calls(calls);                                                                       \
        assert_true(student_in(&student, active));                                                 \
        assert_float_equal(student.bb.energy, new_energy, 0);                                      \
        assert_float_equal(student.bb.hunger, new_hunger, 0);                                      \
        assert_float_equal(student.bb.homework, new_homework, 0);                                  \
    } while (0)

static void a_day_passes(void **state)
{
    (void)state;
    student_agent student;
    student_init(&student, 1);
    assert_calls("");

    student.bb.energy = 80;
    student.bb.hunger = 60;
    student.bb.homework = 1;
    TICK("cook", STUDENT_STATE_RECOVERY_EAT, 80, 40, 1);
    TICK("", STUDENT_STATE_RECOVERY_EAT, 80, 20, 1);
    TICK("", STUDENT_STATE_RECOVERY_EAT, 80, 0, 1);
    TICK("wash_up", STUDENT_STATE_RECOVERY_REST, 90, 0, 1);
    TICK("", STUDENT_STATE_RECOVERY_REST, 100, 0, 1);
    TICK("sit_at_desk, turn_page", STUDENT_STATE_STUDY_READ, 95, 2.5, 1);
    TICK("turn_page", STUDENT_STATE_STUDY_READ, 90, 5, 1);
    TICK("turn_page", STUDENT_STATE_STUDY_READ, 85, 7.5, 1);
    TICK("turn_page", STUDENT_STATE_STUDY_READ, 80, 10, 1);
    TICK("", STUDENT_STATE_STUDY_DO_HOMEWORK, 75, 12.5, 0.5);
    TICK("", STUDENT_STATE_STUDY_DO_HOMEWORK, 70, 15, 0);
    TICK("leave_desk", STUDENT_STATE_PLAY_WATCH_TV, 62.5, 20, 0);

    student.bb.sunny = true;
    TICK("fetch_ball", STUDENT_STATE_PLAY_BASKETBALL, 55, 25, 0);

    student.bb.class_is_live = true;
    TICK("sit_at_desk, take_notes", STUDENT_STATE_STUDY_ATTEND_CLASS, 50, 27.5, 0);

    student.bb.class_is_live = false;
    student.bb.homework = 1;
    TICK("", STUDENT_STATE_STUDY_DO_HOMEWORK, 45, 30, 0.5);
    TICK("", STUDENT_STATE_STUDY_DO_HOMEWORK, 40, 32.5, 0);
    TICK("leave_desk, fetch_ball", STUDENT_STATE_PLAY_BASKETBALL, 32.5, 37.5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_day_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
