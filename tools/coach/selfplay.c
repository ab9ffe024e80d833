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

/* ---- Search: every line ends where the next roll is due ---- */

enum { MAX_NODES = 1 << 16, CERTAIN = 30 };
typedef struct { State state; float odds, backed; int parent, expanded; } Node;
static Node nodes[MAX_NODES];
static struct { int from, to; } edges[MAX_NODES * 2];
static struct { int level, node; } seen[MAX_NODES];
static int node_count, level;

static int is_leaf(const State *s) { return s->roll_due || s->phase >= WON; }

/* Early in training a defeat earns this much at most, for its research and digging: a beginner
   never wins, and would have nothing to learn from. */
float consolation;
static float result(const Board *b, const State *s) {
    if (s->phase == WON) return 1;
    float research = (float)s->research / b->spaces, depth = fminf(1, s->excavator / 20.f);
    return consolation * research * (0.3f + 0.7f * research) * (0.2f + 0.8f * depth);
}

static int find_or_add(Table *t, const State *s, int parent) {
    uint64_t hash = 0, words[sizeof *s / 8];
    memcpy(words, s, sizeof words);
    for (unsigned i = 0; i < sizeof words / 8; i++) hash = (hash << 23 | hash >> 41) + words[i] * 0x9e3779b97f4a7c15u;
    int slot = mix(hash) % MAX_NODES;
    for (; seen[slot].level == level; slot = (slot + 1) % MAX_NODES)
        if (!memcmp(&nodes[seen[slot].node].state, s, sizeof *s)) return seen[slot].node;
    Sample sample;
    float odds = CERTAIN;
    if (s->phase < WON) read_position(t, s, &sample), odds = forward(t, &sample);
    if (s->phase == LOST) odds = logf(result(&t->board, s) / (1 - result(&t->board, s)) + 1e-13f);
    nodes[node_count] = (Node){*s, odds, odds, parent, 0};
    seen[slot].level = level;
    return seen[slot].node = node_count++;
}

/* Returns the best leaf, or -1 if no move is possible. `stray` is the chance of widening a level
   with a position taken at random, so that poor positions are learnt too. */
static int search(Table *t, const State *root, int width, float stray) {
    static State children[MAX_CHOICES];
    int best = -1, edge_count = 0;
    nodes[0] = (Node){*root, CERTAIN, 0, -1, 0}, node_count = 1;
    for (int from = 0, to = 1; from < to; from = to, to = node_count) {
        level++;
        for (int n = 0; n <= width; n++) {
            int pick = -1;
            for (int i = from; i < to && n < width; i++)
                if (!nodes[i].expanded && !is_leaf(&nodes[i].state) && (pick < 0 || nodes[i].odds > nodes[pick].odds))
                    pick = i;
            if (n == width && uniform() < stray) pick = from + below(to - from);
            if (pick < 0 || nodes[pick].expanded || is_leaf(&nodes[pick].state)) continue;
            if (n && n < width && best >= 0 && nodes[pick].odds < nodes[best].odds - 0.6f) continue;
            nodes[pick].expanded = 1, nodes[pick].backed = -CERTAIN;
            for (int i = 0, count = choices(&t->board, &nodes[pick].state, children); i < count; i++) {
                int child = find_or_add(t, &children[i], pick);
                edges[edge_count].from = pick, edges[edge_count++].to = child;
                if (is_leaf(&children[i]) && (best < 0 || nodes[child].odds > nodes[best].odds)) best = child;
            }
        }
    }
    while (edge_count--) {
        Node *from = &nodes[edges[edge_count].from];
        from->backed = fmaxf(from->backed, nodes[edges[edge_count].to].backed);
    }
    return best;
}

static int noisy_leaf(float temperature) {
    int pick = -1;
    float most = -1e9f;
    for (int i = 1; i < node_count; i++) {
        if (!is_leaf(&nodes[i].state)) continue;
        float score = nodes[i].odds - temperature * logf(-logf(uniform()));
        if (score > most) most = score, pick = i;
    }
    return pick;
}

/* ---- Games, kept in batches by board ---- */

enum { BATCHES = 300, BATCH_SIZE = 4096, GAME_SIZE = 1024 };
static struct Batch { Table *table; int count; Sample samples[BATCH_SIZE]; } batches[BATCHES];
static int batch_count;

static Sample *remember(struct Batch *batch, const State *s, float target) {
    Sample *sample = &batch->samples[batch->count++];
    read_position(batch->table, s, sample);
    sample->target = target;
    return sample;
}

/* A game taken up halfway teaches the endgame before the opening can reach it. */
static void start_midway(const Board *b, State *s) {
    int skull = 1;
    while (b->action[skull] != SKULL) skull++;
    float progress = uniform();
    s->mothership = skull * progress * sqrtf(uniform());
    s->research = b->spaces * (progress + (1 - progress) * uniform() * uniform());
    s->excavator += (b->route - s->excavator) * (progress + (1 - progress) * uniform() * uniform());
    s->research = MIN(s->research, b->spaces - 1), s->excavator = MIN(s->excavator, b->route - 1);
    s->energy = below(b->energy_max + 1), s->damage = below(b->damage_limit) * progress;
    for (int c = 0; c < 5; c++) s->ships[c] = 1u << (s->mothership + below(b->rows - s->mothership) * below(2));
}

/* Plays until the batch is full. A position before a roll learns the lambda-return; one in the
   middle of a search learns what the search found below it. */
void play_batch(Table *t, int width, float lambda, float midway) {
    struct Batch *batch = &batches[batch_count++ % BATCHES];
    batch->table = t, batch->count = 0;
    forget_sums();
    while (batch->count < BATCH_SIZE - GAME_SIZE) {
        struct { Sample *before; float best, taken; } turns[128];
        int count = 0, careless = uniform() < 0.1f;
        State s;
        start(&t->board, &s);
        if (uniform() < midway) start_midway(&t->board, &s);
        while (s.phase < WON) {
            turns[count].before = remember(batch, &s, 0);
            roll(&t->board, &s);
            int best = search(t, &s, width, 0.1f), taken = best;
            if (best < 0) { turns[count].best = turns[count].taken = 0, s.phase = LOST, count++; break; }
            if (careless || uniform() < 0.12f) taken = noisy_leaf(careless ? 0.5f : 0.3f);
            for (int i = 0; i < node_count && batch->count < BATCH_SIZE - 128; i++)
                if (nodes[i].expanded && below(width + 1) < (i ? 2 : 1))
                    remember(batch, &nodes[i].state, chance(nodes[i].backed));
            turns[count].best = chance(nodes[best].odds), turns[count++].taken = chance(nodes[taken].odds);
            s = nodes[taken].state;
        }
        for (float later = result(&t->board, &s); count--;) {
            later = turns[count].best + lambda * (later - turns[count].taken);
            turns[count].before->target = later = fminf(1, fmaxf(0, later));
        }
    }
}

/* One step of Adam, on samples from a few recent batches. Returns their mean squared error. */
float learn(int boards, int each, float rate) {
    float error = 0;
    for (int n = 0; n < boards; n++) {
        struct Batch *batch = &batches[(batch_count - 1 - below(MIN(1 + batch_count / 8, BATCHES))) % BATCHES];
        forget_sums();
        for (int i = 0; i < each; i++)
            error += backward(batch->table, &batch->samples[(int)((i + uniform()) * batch->count / each) % batch->count]);
        blame_features(batch->table);
    }
    update(rate);
    return error / (boards * each);
}

float mean_result(Table *t, int games, int width) {
    float total = 0, count = games;
    forget_sums();
    while (games--) {
        State s;
        if (games % 16 == 0) forget_sums(); /* rounding would build up in the running sum */
        for (start(&t->board, &s); s.phase < WON;) {
            roll(&t->board, &s);
            int best = search(t, &s, width, 0);
            if (best < 0) break;
            s = nodes[best].state;
        }
        total += result(&t->board, &s);
    }
    return total / count;
}

float judge(Table *t, const State *s) {
    Sample sample;
    forget_sums();
    read_position(t, s, &sample);
    return forward(t, &sample);
}
