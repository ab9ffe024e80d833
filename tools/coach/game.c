/* A fast copy of the standard rules and of the coach's facts and choices, for training only.
   It gets no further powers: the coach's search finds those in the real engine.
   tests/coach/test_training.py checks it against the real engine, move by move. */

#include <stdint.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { DICE, ROOMS, MOTHERSHIP, WON, LOST };
enum { BLANK = 0, LEFT = -1, RIGHT = -2, LOWERS = -3 }; /* an explosion is its number */
enum { NO_ACTION, ADD_SHIPS, RESEARCH_BACK, EXCAVATOR_BACK, DAMAGE, SKULL };
enum { NO_EFFECT, AA, ENERGY, FIGHTER, RESEARCH, ROBOT };
enum { NO_ABILITY, BREAKTHROUGH, FIXED_SIX, CHOSEN_SIX, ONE_ROBOT, ROBOT_BONUS };

/* Spaces of the base are named by their step along the route; sky rows count from 1. */
typedef struct { int size, steps[4], effects[2], modifier, cost; } Room;
typedef struct {
    int cards, ability, rows, route, room_count, spaces;
    int excavator_start, energy_max, damage_limit, extra_ships, skull;
    int symbol[32][5], action[32], amount[32], column[32], room[32], research[32];
    Room rooms[32];
} Board;

typedef struct { int8_t step, value, spent; } Piece; /* value 0: there is none */
typedef struct {
    uint32_t ships[5], extra[5]; /* a bit for each row */
    int8_t phase, roll_due, six_used, energy, damage, research, mothership, excavator;
    int8_t extra_waiting, robot_count;
    int8_t dice[2][7]; /* how many of each colour show each value; 0 is unrolled */
    Piece workers[5];  /* by column */
    Piece robots[2];   /* by step */
    int8_t unused[3];
} State;

static int count_ships(const uint32_t *columns) {
    int count = 0;
    for (int c = 0; c < 5; c++) count += __builtin_popcount(columns[c]);
    return count;
}
static int regular_waiting(const State *s) { return 5 - count_ships(s->ships) + count_ships(s->extra); }
static int reserve(const Board *b, const State *s) {
    return b->extra_ships - s->extra_waiting - count_ships(s->extra);
}
static int count_dice(const State *s, int colour) {
    int count = 0;
    for (int v = 0; v < 7; v++) count += s->dice[colour][v];
    return count;
}
static int robot_at(const State *s, int step) {
    for (int i = 0; i < s->robot_count; i++)
        if (s->robots[i].step == step) return i;
    return -1;
}
static void remove_robot(State *s, int i) {
    if (i == 0) s->robots[0] = s->robots[1];
    s->robots[1] = (Piece){0};
    s->robot_count--;
}
static int worker_at(const Board *b, const State *s, int step) {
    const Piece *w = &s->workers[b->column[step]];
    return w->step == step ? w->value : 0;
}
static int digger(const State *s) {
    for (int c = 0; c < 5; c++)
        if (s->workers[c].value && s->workers[c].step > s->excavator) return s->workers[c].step;
    return 0;
}
static int has(const Room *room, int effect) {
    return room->effects[0] == effect || room->effects[1] == effect;
}
static int may_choose_six(const Board *b, const State *s) {
    return b->ability == CHOSEN_SIX && !s->six_used && count_dice(s, 0) + count_dice(s, 1) == 5;
}

/* ---- Moves ---- */

static void next_round(State *s) {
    s->phase = DICE, s->roll_due = 1, s->six_used = 0;
    s->dice[0][0] = 3, s->dice[1][0] = 2;
}

static int advance(const Board *b, int research, int value) {
    while (research < b->spaces && b->research[research] <= value) value -= b->research[research++];
    return research;
}

static void take_damage(const Board *b, State *s) {
    if (++s->damage >= b->damage_limit) s->phase = LOST;
    else if (s->damage == 1 && b->ability == BREAKTHROUGH && ++s->research == b->spaces) s->phase = WON;
}

static uint32_t ride(uint32_t column, uint32_t row) { return (column & -(row << 1)) | (column & row >> 1) << 1; }

static void lower_mothership(const Board *b, State *s) {
    uint32_t row = 1u << ++s->mothership;
    for (int c = 0; c < 5; c++) {
        s->extra_waiting += !!(s->extra[c] & row);
        s->ships[c] = ride(s->ships[c], row), s->extra[c] = ride(s->extra[c], row);
    }
    if (b->action[s->mothership] == SKULL) s->phase = LOST;
}

static void descend(const Board *b, State *s, int c, int rows) {
    uint32_t moved = s->ships[c] << rows, sky = (2u << b->rows) - 1;
    s->extra_waiting += __builtin_popcount(s->extra[c] << rows & ~sky);
    s->ships[c] = moved & sky, s->extra[c] = s->extra[c] << rows & sky;
    for (; moved && s->phase < WON; moved &= moved - 1) {
        int row = __builtin_ctz(moved), symbol = b->symbol[row][c];
        uint32_t bit = 1u << row;
        if (row > b->rows) take_damage(b, s);
        else if (symbol == LOWERS) lower_mothership(b, s);
        else if (symbol < 0) {
            int to = symbol == LEFT ? c - 1 : c + 1;
            if (s->ships[to] & bit) continue;
            s->ships[to] |= bit, s->extra[to] |= s->extra[c] & bit;
            s->ships[c] &= ~bit, s->extra[c] &= ~bit;
        }
    }
}

static void place(const Board *b, State *s, int white, int value, int step) {
    s->dice[white][value]--;
    int left[2] = {count_dice(s, 0), count_dice(s, 1)}, robot = robot_at(s, step);
    if (!left[0] && !left[1]) s->phase = ROOMS;
    else if (white) {
        memset(s->dice, 0, sizeof s->dice);
        s->dice[0][0] = left[0], s->dice[1][0] = left[1], s->roll_due = 1;
    }
    s->workers[b->column[step]] = (Piece){step, value, 0};
    if (robot >= 0) remove_robot(s, robot);
    int slowed = step < s->excavator && b->room[step] >= 0 && has(&b->rooms[b->room[step]], AA);
    if (value > slowed) descend(b, s, b->column[step], value - slowed);
}

/* The sum of a room's working dice, and in `empty` a bit for each step that lacks one. */
static int fill(const Board *b, const State *s, const Room *room, uint32_t *empty) {
    int sum = 0;
    *empty = 0;
    for (int i = 0; i < room->size; i++) {
        int step = room->steps[i], robot = robot_at(s, step);
        int value = step < s->excavator ? worker_at(b, s, step) : 0;
        if (robot >= 0 && !s->robots[robot].spent) value = s->robots[robot].value + (b->ability >= ONE_ROBOT);
        if (!value) *empty |= 1u << step;
        sum += value;
    }
    return sum;
}

/* Resolves all of a room but its robot. */
static void use(const Board *b, State *s, const Room *room, int value) {
    s->energy -= room->cost;
    for (int i = 0; i < room->size; i++) {
        int step = room->steps[i], robot = robot_at(s, step);
        if (robot < 0) s->workers[b->column[step]] = (Piece){0};
        else if (s->robots[robot].spent = 1, !--s->robots[robot].value) remove_robot(s, robot);
    }
    for (int i = 0; i < 2 && s->phase < WON; i++) {
        if (room->effects[i] == ENERGY) s->energy = MIN(s->energy + value, b->energy_max);
        if (room->effects[i] == RESEARCH && (s->research = advance(b, s->research, value)) == b->spaces)
            s->phase = WON;
        for (int c = 0; c < 5 && room->effects[i] == FIGHTER; c++)
            for (uint32_t ships = s->ships[c]; ships; ships &= ships - 1) {
                int row = __builtin_ctz(ships), symbol = b->symbol[row][c];
                if (row > s->mothership && symbol > 0 && symbol <= value)
                    s->ships[c] &= ~(1u << row), s->extra[c] &= ~(1u << row);
            }
    }
}

static void add_robot(State *s, int step, int value) {
    Piece robot = {step, MIN(value, 6), 1};
    if (s->robot_count++ && s->robots[0].step < step) s->robots[1] = robot;
    else s->robots[1] = s->robots[0], s->robots[0] = robot;
}

static void act(const Board *b, State *s, int row) {
    int amount = b->amount[row];
    switch (b->action[row]) {
    case ADD_SHIPS: s->extra_waiting += MIN(amount, reserve(b, s)); break;
    case RESEARCH_BACK: s->research = MAX(0, s->research - amount); break;
    case DAMAGE: take_damage(b, s); break;
    case EXCAVATOR_BACK:
        s->excavator = MAX(b->excavator_start, s->excavator - amount);
        while (s->robot_count && s->robots[s->robot_count - 1].step >= s->excavator)
            remove_robot(s, s->robot_count - 1);
    }
}

/* A bit for each column that the next waiting ship may take. */
static int launch_columns(const Board *b, const State *s) {
    int best = 0, allowed = 0;
    if (!regular_waiting(s) && !s->extra_waiting) return 0;
    for (int c = 0; c < 5; c++) {
        if (s->ships[c] >> s->mothership & 1) continue;
        int room = !s->ships[c] ? 99 : b->cards ? 1 : __builtin_ctz(s->ships[c]);
        if (room > best) best = room, allowed = 0;
        if (room == best) allowed |= 1 << c;
    }
    return allowed;
}

static void end(const Board *b, State *s) {
    int row = s->mothership + 1;
    memset(s->workers, 0, sizeof s->workers);
    s->robots[0].spent = s->robots[1].spent = 0;
    if (b->cards) act(b, s, row);
    if (s->phase < WON) lower_mothership(b, s);
    if (s->phase < WON && !b->cards) act(b, s, row);
    if (s->phase >= WON) return;
    if (launch_columns(b, s)) s->phase = MOTHERSHIP;
    else next_round(s);
}

/* ---- Choices: the positions that companion/coach/choices.py leads to ---- */

static State *placements(const Board *b, const State *s, State *out) {
    int steps[32], count = 0, tunnels = 0, reach = digger(s) ? 0 : 6;
    for (int step = 0; step < b->route && step <= s->excavator + reach; step++) {
        int c = b->column[step];
        if (s->workers[c].value || step == s->excavator) continue;
        if (step < s->excavator && b->room[step] < 0) {
            if (b->cards || tunnels >> c & 1) continue;
            tunnels |= 1 << c;
        }
        steps[count++] = step;
    }
    for (int white = 0; white < 2; white++)
        for (int value = 1; value <= 6; value++) {
            if (!s->dice[white][value]) continue;
            for (int i = 0; i < count && steps[i] - s->excavator <= value; i++)
                *out = *s, place(b, out++, white, value, steps[i]);
            if (may_choose_six(b, s))
                *out = *s, out->dice[white][value]--, out->dice[white][6]++, out++->six_used = 1;
        }
    return out;
}

/* A new robot in each room space, making way for it by skipping a worker or dismissing a robot. */
static State *installations(const Board *b, const State *used, int value, State *out) {
    int limit = b->ability == ONE_ROBOT ? 1 : 2;
    for (int step = 0; step < used->excavator; step++) {
        if (b->room[step] < 0 || has(&b->rooms[b->room[step]], AA)) continue;
        State s = *used;
        if (worker_at(b, &s, step)) s.workers[b->column[step]] = (Piece){0};
        if (robot_at(&s, step) >= 0) remove_robot(&s, robot_at(&s, step));
        if (s.robot_count < limit) *out = s, add_robot(out++, step, value);
        else
            for (int i = 0; i < limit; i++) *out = s, remove_robot(out, i), add_robot(out++, step, value);
    }
    return out;
}

static State *resolutions(const Board *b, const State *s, State *out) {
    int dig = digger(s);
    if (dig && s->energy)
        *out = *s, out->energy--, out->excavator = dig, out++->workers[b->column[dig]] = (Piece){0};
    for (const Room *room = b->rooms; room < b->rooms + b->room_count; room++) {
        uint32_t empty;
        if (room->effects[0] <= AA || room->cost > s->energy) continue;
        int value = fill(b, s, room, &empty) + room->modifier;
        if (empty || value < 1) continue;
        State used = *s;
        use(b, &used, room, value);
        if (!has(room, ROBOT) || room->effects[1]) *out++ = used;
        if (has(room, ROBOT) && used.phase < WON) out = installations(b, &used, value, out);
    }
    *out = *s, end(b, out);
    return out + 1;
}

static State *launches(const Board *b, const State *s, State *first, State *out) {
    int allowed = launch_columns(b, s);
    if (!allowed) {
        *out = *s, next_round(out);
        for (State *seen = first; seen < out; seen++)
            if (!memcmp(seen, out, sizeof *out)) return out;
        return out + 1;
    }
    for (; allowed; allowed &= allowed - 1) {
        State next = *s;
        int c = __builtin_ctz(allowed);
        if (!regular_waiting(s)) next.extra[c] |= 1u << s->mothership, next.extra_waiting--;
        next.ships[c] |= 1u << s->mothership;
        out = launches(b, &next, first, out);
    }
    return out;
}

#define MAX_CHOICES 512
int choices(const Board *b, const State *s, State *out) {
    if (s->phase == DICE) return placements(b, s, out) - out;
    return (s->phase == ROOMS ? resolutions(b, s, out) : launches(b, s, out, out)) - out;
}

/* ---- Facts, as in companion/coach/value/facts.py. The kinds are in the order of KINDS in twin.py. ---- */

enum { F_BOARD = 1, F_MOTHERSHIP, F_RESEARCH, F_RESEARCH_AHEAD, F_PACE, F_EXCAVATOR, F_DEPTH, F_COLUMN,
       F_SHIP, F_NEAR, F_CROWD, F_READY, F_PARTIAL, F_SHORT, F_ROBOT, F_BURIED, F_NEW_ROBOT, F_ENERGY,
       F_BALANCE, F_SPENDING, F_FIGHTERS, F_DAMAGE, F_WAITING, F_PHASE, F_DICE, F_DIE, F_SIX };
#define MAX_FACTS 80
#define FACT(kind, a, b, c) (out[n++] = (kind) << 24 | (a) << 16 | (b) << 8 | (c))

int facts(const Board *b, const State *s, int *out) {
    int n = 0, open = 0, dug = MAX(s->excavator, digger(s)), digging = dug > s->excavator;
    int cost = digging, gain = 0, fighters = 0, labs[8], lab_count = 0, half[8][2], half_count = 0;
    uint32_t touched = 0, working = 0;
    for (int c = 0; c < 5; c++) {
        const Piece *w = &s->workers[c];
        if (!w->value && s->phase != ROOMS) open |= 1 << c, FACT(F_COLUMN, c, s->excavator, digging);
        if (w->value && w->step < s->excavator && b->room[w->step] >= 0) touched |= 1u << b->room[w->step];
    }
    for (int i = 0; i < s->robot_count; i++)
        if (!s->robots[i].spent) touched |= 1u << b->room[s->robots[i].step];

    for (; touched; touched &= touched - 1) {
        int number = __builtin_ctz(touched);
        const Room *room = &b->rooms[number];
        if (has(room, AA)) continue;
        uint32_t empty;
        int filled = fill(b, s, room, &empty), value = filled + room->modifier;
        if (empty) {
            int missing = __builtin_popcount(empty), possible = !(empty >> s->excavator);
            for (; empty; empty &= empty - 1) possible &= open >> b->column[__builtin_ctz(empty)];
            if (possible) FACT(F_PARTIAL, number, MIN(filled, 18), missing);
            if (possible && has(room, RESEARCH)) half[half_count][0] = value, half[half_count++][1] = missing;
        } else if (value > 0) {
            FACT(F_READY, number, MIN(value, 18), 0);
            cost += room->cost, working |= 1u << number;
            if (has(room, ENERGY)) gain += value;
            if (has(room, FIGHTER)) fighters = MAX(fighters, MIN(value, 9));
            if (has(room, ROBOT)) FACT(F_NEW_ROBOT, MIN(value, 6), s->robot_count, 0);
            if (has(room, RESEARCH)) {
                int i = lab_count++;
                for (; i && labs[i - 1] > value; i--) labs[i] = labs[i - 1];
                labs[i] = value;
            }
        }
    }

    int up = s->research, down = s->research;
    for (int i = 0; i < lab_count; i++) up = advance(b, up, labs[i]), down = advance(b, down, labs[lab_count - 1 - i]);
    int ahead = MAX(up, down), kept = ahead, depth = dug, next = s->mothership + 1;
    for (int i = 0; i < half_count; i++) {
        int owed = 0;
        for (int r = ahead; r < b->spaces; r++) owed += b->research[r];
        FACT(F_SHORT, MAX(0, MIN(b->research[ahead] - half[i][0], 13)), half[i][1], 0);
        FACT(F_SHORT, MAX(0, MIN(owed - half[i][0], 13)), half[i][1], 1);
    }
    if (b->action[next] == RESEARCH_BACK && ahead < b->spaces) kept = MAX(0, ahead - b->amount[next]);
    if (b->action[next] == EXCAVATOR_BACK) depth = MAX(b->excavator_start, dug - b->amount[next]);
    for (const Piece *r = s->robots; r < s->robots + s->robot_count; r++) {
        int used = working >> b->room[r->step] & 1;
        FACT(F_ROBOT, r->step, r->value - used, used || r->spent);
        if (r->step >= depth) FACT(F_BURIED, r->value, 0, 0);
    }

    for (int c = 0; c < 5; c++) {
        int is_open = open >> c & 1, crowd = 0;
        for (uint32_t ships = s->ships[c]; ships; ships &= ships - 1) {
            int row = __builtin_ctz(ships), symbol = b->symbol[row][c];
            int doomed = row > s->mothership && symbol > 0 && symbol <= fighters;
            FACT(F_SHIP, c, row, is_open + 2 * doomed + 4 * (s->extra[c] >> row & 1));
            if (row <= next) FACT(F_NEAR, c, row == next, is_open);
            crowd += is_open || !doomed;
        }
        FACT(F_CROWD, c, MIN(crowd, 3), is_open);
    }

    FACT(F_BOARD, 0, 0, 0);
    FACT(F_MOTHERSHIP, s->mothership, 0, 0);
    FACT(F_RESEARCH, s->research, 0, 0);
    FACT(F_RESEARCH_AHEAD, ahead, 0, 0);
    FACT(F_PACE, kept, s->mothership, 0);
    FACT(F_EXCAVATOR, s->excavator, dug - s->excavator, 0);
    FACT(F_DEPTH, depth, 0, 0);
    FACT(F_SPENDING, MIN(cost, 12), 0, 0);
    FACT(F_FIGHTERS, fighters, open > 0, 0);
    FACT(F_ENERGY, s->energy, 0, 0);
    FACT(F_BALANCE, MAX(-4, MIN(s->energy + gain - cost, b->energy_max)) + 4, 0, 0);
    FACT(F_DAMAGE, s->damage, 0, 0);
    FACT(F_WAITING, regular_waiting(s), s->extra_waiting, reserve(b, s));
    if (s->phase != DICE) return FACT(F_PHASE, s->phase == MOTHERSHIP, 0, 0), n;
    FACT(F_DICE, count_dice(s, 0), count_dice(s, 1), s->roll_due);
    if (s->roll_due) return n;
    for (int white = 0; white < 2; white++)
        for (int value = 1; value <= 6; value++)
            for (int i = 0; i < s->dice[white][value]; i++) FACT(F_DIE, white, value, i);
    if (may_choose_six(b, s)) FACT(F_SIX, 0, 0, 0);
    return n;
}
