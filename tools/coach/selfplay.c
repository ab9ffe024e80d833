/* Self-play with a narrow beam search, and temporal-difference learning from it. */

#include "game.c"
#include "network.c"

static uint64_t seed;
void seed_dice(uint64_t value) { seed = value; }

static uint64_t mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u, z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}
static int below(int n) { return (mix(seed += 0x9e3779b97f4a7c15u) >> 32) * n >> 32; }
static float uniform(void) { return (below(1 << 23) + 0.5f) / (1 << 23); }

static void roll(const Board *b, State *s) {
    if (b->ability == FIXED_SIX && s->dice[0][0] + s->dice[1][0] == 5) s->dice[1][0]--, s->dice[1][6]++;
    for (int white = 0; white < 2; white++)
        for (; s->dice[white][0]; s->dice[white][0]--) s->dice[white][1 + below(6)]++;
    s->roll_due = 0;
}

/* ---- Judging, as in companion/coach/value/margin.py, from which Python sets these ---- */

float life, research_a_round, defeat, hopeless;

static float margin(Value value) { return value.rounds - defeat * (1 - value.chance); }

static Value final(const Board *b, const State *s) {
    if (s->phase == WON) return (Value){1, b->skull - s->mothership + life * (b->damage_limit - s->damage - 1)};
    int owed = 0;
    for (int space = s->research; space < b->spaces; space++) owed += b->research[space];
    return (Value){0, -owed / research_a_round};
}

/* With a `planner` it judges by rules of thumb, and without by the network. `noise` blurs either. */
typedef struct { int width, planner; float noise; } Player;

/* Python says what a fact is worth to a planner of tools/coach/planners.py, numbered from 1. */
float (*worth)(int table, int planner, int fact);

static Value judged(Table *t, const State *s, const Player *player) {
    if (s->phase >= WON) return player->planner ? (Value){1, s->phase == WON ? 999 : -999} : final(&t->board, s);
    Sample sample;
    read_position(t, s, &sample);
    Value value = player->planner ? (Value){1, 0} : forward(t, &sample);
    for (int i = 0; i < sample.count && player->planner; i++) {
        __auto_type fact = &t->facts[sample.ids[i]];
        int planner = player->planner;
        if (!(fact->asked >> planner & 1))
            fact->asked |= 1 << planner, fact->worth[planner] = worth(t->number, planner, fact->key);
        value.rounds += fact->worth[planner];
    }
    if (player->noise) value.rounds += player->noise * (uniform() + uniform() + uniform() - 1.5f) * 2;
    return value;
}

/* ---- Search: every line ends where the next roll is due ---- */

enum { MAX_NODES = 1 << 16 };
typedef struct { State state; Value value; float margin; int best, expanded; } Node; /* best: the leaf below */
static Node nodes[MAX_NODES];
static struct { int from, to; } edges[MAX_NODES * 2];
static struct { int level, node; } seen[MAX_NODES];
static int node_count, level;

static int is_leaf(const State *s) { return s->roll_due || s->phase >= WON; }

static int find_or_add(Table *t, const State *s, const Player *player) {
    uint64_t hash = 0, words[sizeof *s / 8];
    memcpy(words, s, sizeof words);
    for (unsigned i = 0; i < sizeof words / 8; i++) hash = (hash << 23 | hash >> 41) + words[i] * 0x9e3779b97f4a7c15u;
    int slot = mix(hash) % MAX_NODES;
    for (; seen[slot].level == level; slot = (slot + 1) % MAX_NODES)
        if (!memcmp(&nodes[seen[slot].node].state, s, sizeof *s)) return seen[slot].node;
    Value value = judged(t, s, player);
    nodes[node_count] = (Node){*s, value, margin(value), node_count, 0};
    seen[slot].level = level;
    return seen[slot].node = node_count++;
}

/* Returns the best leaf, or -1 if no move is possible. `stray` is the chance of widening a level
   with a position taken at random, so that poor positions are learnt too. */
static int search(Table *t, const State *root, const Player *player, float stray) {
    static State children[MAX_CHOICES];
    int best = -1, edge_count = 0, width = player->width;
    nodes[0] = (Node){*root}, node_count = 1;
    for (int from = 0, to = 1; from < to; from = to, to = node_count) {
        level++;
        for (int n = 0; n <= width; n++) {
            int pick = -1;
            for (int i = from; i < to && n < width; i++)
                if (!nodes[i].expanded && !is_leaf(&nodes[i].state) && (pick < 0 || nodes[i].margin > nodes[pick].margin))
                    pick = i;
            if (n == width && uniform() < stray) pick = from + below(to - from);
            if (pick < 0 || nodes[pick].expanded || is_leaf(&nodes[pick].state)) continue;
            if (n && n < width && best >= 0 && nodes[pick].margin < nodes[best].margin - hopeless) continue;
            nodes[pick].expanded = 1, nodes[pick].best = -1;
            for (int i = 0, count = choices(&t->board, &nodes[pick].state, children); i < count; i++) {
                int child = find_or_add(t, &children[i], player);
                edges[edge_count].from = pick, edges[edge_count++].to = child;
                if (is_leaf(&children[i]) && (best < 0 || nodes[child].margin > nodes[best].margin)) best = child;
            }
        }
    }
    while (edge_count--) {
        int *kept = &nodes[edges[edge_count].from].best, found = nodes[edges[edge_count].to].best;
        if (found >= 0 && (*kept < 0 || nodes[found].margin > nodes[*kept].margin)) *kept = found;
    }
    return best;
}

static int noisy_leaf(float temperature) {
    int pick = -1;
    float most = -1e9f;
    for (int i = 1; i < node_count; i++) {
        if (!is_leaf(&nodes[i].state)) continue;
        float score = nodes[i].margin - temperature * logf(-logf(uniform()));
        if (score > most) most = score, pick = i;
    }
    return pick;
}

/* Plays from one roll to the next. */
static void take_turn(Table *t, State *s, const Player *player) {
    roll(&t->board, s);
    int best = search(t, s, player, 0);
    if (best < 0) s->phase = LOST;
    else *s = nodes[best].state;
}

/* ---- Games, kept in batches by board ---- */

enum { BATCHES = 300, BATCH_SIZE = 4096, GAME_SIZE = 1024 };
static struct Batch { Table *table; int count; Sample samples[BATCH_SIZE]; } batches[BATCHES];
static int batch_count;

static Sample *remember(struct Batch *batch, const State *s, Value target) {
    Sample *sample = &batch->samples[batch->count++];
    read_position(batch->table, s, sample);
    sample->target = target;
    return sample;
}

/* A game taken up halfway teaches the endgame before the opening can reach it. */
static void start_midway(const Board *b, State *s) {
    float progress = uniform();
    s->mothership = b->skull * progress * sqrtf(uniform());
    s->research = b->spaces * (progress + (1 - progress) * uniform() * uniform());
    s->excavator += (b->route - s->excavator) * (progress + (1 - progress) * uniform() * uniform());
    s->research = MIN(s->research, b->spaces - 1), s->excavator = MIN(s->excavator, b->route - 1);
    s->energy = below(b->energy_max + 1), s->damage = below(b->damage_limit) * progress;
    for (int c = 0; c < 5; c++)
        s->ships[c] = 1u << (s->mothership + below(b->rows - s->mothership) * below(2)), s->extra[c] = 0;
}

/* The coach is asked about positions that weaker players reach, so it takes over some of theirs. */
static void start_astray(Table *t, State *s, int planner) {
    Player weak = {1, planner, 0.5f * uniform()};
    State next = *s;
    for (int turns = 2 + below(20); turns-- && next.phase < WON; take_turn(t, &next, &weak)) *s = next;
    if (!below(3)) s->research -= below(MIN(s->research, 3) + 1);
}

/* Plays until the batch is full. A position before a roll learns the lambda-return; one in the
   middle of a search learns what the search found below it. */
void play_batch(Table *t, int width, int planner, float lambda, float midway, float astray) {
    struct Batch *batch = &batches[batch_count++ % BATCHES];
    Player coach = {width};
    batch->table = t, batch->count = 0;
    forget_sums();
    while (batch->count < BATCH_SIZE - GAME_SIZE) {
        struct { Sample *before; Value best, taken; } turns[128];
        int count = 0, careless = uniform() < 0.1f;
        State s = t->opening;
        if (uniform() < midway) start_midway(&t->board, &s);
        else if (uniform() < astray) start_astray(t, &s, planner);
        while (s.phase < WON) {
            turns[count].before = remember(batch, &s, (Value){0});
            roll(&t->board, &s);
            int best = search(t, &s, &coach, 0.1f), taken = best;
            if (best < 0) {
                s.phase = LOST, turns[count].best = turns[count].taken = final(&t->board, &s), count++;
                break;
            }
            if (careless || uniform() < 0.1f) taken = noisy_leaf(careless ? 0.25f : 0.15f);
            for (int i = 0; i < node_count && batch->count < BATCH_SIZE - 128; i++)
                if (nodes[i].expanded && nodes[i].best >= 0 && below(width + 1) < (i ? 2 : 1))
                    remember(batch, &nodes[i].state, nodes[nodes[i].best].value);
            turns[count].best = nodes[best].value, turns[count++].taken = nodes[taken].value;
            s = nodes[taken].state;
        }
        for (Value later = final(&t->board, &s); count--; turns[count].before->target = later) {
            Value best = turns[count].best, taken = turns[count].taken;
            later.chance = fminf(1, fmaxf(0, best.chance + lambda * (later.chance - taken.chance)));
            later.rounds = best.rounds + lambda * (later.rounds - taken.rounds);
        }
    }
}

/* One step of Adam, on samples from a few recent batches. Returns their mean squared error. */
float learn(int boards, int each, float rate) {
    float error = 0;
    for (int n = 0; n < boards; n++) {
        struct Batch *batch = &batches[(batch_count - 1 - below(MIN(MIN(batch_count, 40 + batch_count / 8), BATCHES))) % BATCHES];
        forget_sums();
        for (int i = 0; i < each; i++)
            error += backward(batch->table, &batch->samples[(int)((i + uniform()) * batch->count / each) % batch->count]);
        blame_features(batch->table);
    }
    update(rate);
    return error / (boards * each);
}

/* The share of games won, and their mean rounds. */
Value mean_result(Table *t, int games, const Player *player) {
    Value mean = {0};
    for (int game = 0; game < games; game++) {
        State s = t->opening;
        forget_sums(); /* rounding would build up in the running sum */
        while (s.phase < WON) take_turn(t, &s, player);
        mean.chance += final(&t->board, &s).chance / games, mean.rounds += final(&t->board, &s).rounds / games;
    }
    return mean;
}

Value judge(Table *t, const State *s, const Player *player) {
    forget_sums();
    return judged(t, s, player);
}
