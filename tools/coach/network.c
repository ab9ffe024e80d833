/* The value network of companion/coach/network.py, with its gradients and Adam.

   The first layer is a sum over a position's facts, and each fact is a sum over its features.
   Facts are numbered for each board, and their sums are kept until the weights or the board change. */

#include <math.h>
#include <stdlib.h>
#ifdef __AVX512F__
#include <immintrin.h>
#endif

enum { H1 = 256, H2 = 64, H3 = 32, MAX_FEATURES = 16384, MAX_KNOWN = 6000, SLOTS = 8192, MAX_PLANNERS = 5 };
#ifdef __AVX512F__
enum { WIDTH = 16 };
#else
enum { WIDTH = 8 }; /* gcc handles vectors wider than the processor's very badly */
#endif
typedef float Lanes __attribute__((vector_size(4 * WIDTH), aligned(4)));
#define LANES(array) ((Lanes *)(array))

typedef struct {
    float second[H1][H2], second_bias[H2], third[H2][H3], third_bias[H3], out[2][H3], out_bias[16];
    float first[MAX_FEATURES][H1];
} Weights;
enum { DENSE = (sizeof(Weights) - sizeof(float[MAX_FEATURES][H1])) / sizeof(float) };

_Alignas(64) Weights weights, momentum, variance;
int updates[MAX_FEATURES];
static _Alignas(64) Weights gradient;

/* One board, with the features of each fact met on it so far. */
typedef struct {
    Board board;
    State opening;
    int number, known, named, keys[SLOTS];
    struct { int key, first, end, asked; float worth[MAX_PLANNERS]; } facts[MAX_KNOWN];
    uint16_t ids[SLOTS], features[MAX_KNOWN * 20];
} Table;

/* Python names a fact's features: it writes their numbers and returns how many. */
int (*describe)(int table, int fact, uint16_t *features);

Table *new_table(const Board *board, const State *opening, int number) {
    Table *table = calloc(1, sizeof *table);
    table->board = *board, table->opening = *opening, table->number = number;
    return table;
}

typedef struct { float chance, rounds; } Value;
typedef struct { Value target; uint16_t count, ids[MAX_FACTS]; } Sample;

static void read_position(Table *t, const State *s, Sample *sample) {
    int keys[MAX_FACTS];
    sample->count = facts(&t->board, s, keys);
    for (int i = 0; i < sample->count; i++) {
        uint32_t slot = keys[i] * 2654435761u >> 19;
        while (t->keys[slot] && t->keys[slot] != keys[i]) slot = (slot + 1) % SLOTS;
        if (!t->keys[slot]) {
            int id = t->known++;
            if (t->known == MAX_KNOWN) abort();
            t->keys[slot] = t->facts[id].key = keys[i], t->ids[slot] = id, t->facts[id].end = -1;
        }
        sample->ids[i] = t->ids[slot];
    }
}

static _Alignas(64) float sums[MAX_KNOWN][H1], sum_gradients[MAX_KNOWN][H1], running[H1];
static int summed[MAX_KNOWN], epoch;
static int8_t held[MAX_KNOWN];
static Sample last;

static void forget_sums(void) {
    epoch++, last.count = 0;
    memset(running, 0, sizeof running);
}

static inline const Lanes *sum_of(Table *t, int id) {
    if (summed[id] != epoch) {
        if (t->facts[id].end < 0) {
            t->facts[id].first = t->named;
            t->facts[id].end = t->named += describe(t->number, t->facts[id].key, t->features + t->named);
        }
        Lanes total[H1 / WIDTH] = {0};
        for (int f = t->facts[id].first; f < t->facts[id].end; f++)
            for (int k = 0; k < H1 / WIDTH; k++) total[k] += LANES(weights.first[t->features[f]])[k];
        memcpy(sums[id], total, sizeof total);
        summed[id] = epoch;
    }
    return LANES(sums[id]);
}

static inline int positive(const float *values, int size, int *where) {
    int count = 0;
#ifdef __AVX512F__
    __m512i index = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (int i = 0; i < size; i += 16) {
        __mmask16 mask = _mm512_cmp_ps_mask(_mm512_loadu_ps(values + i), _mm512_setzero_ps(), _CMP_GT_OQ);
        _mm512_storeu_si512(where + count, _mm512_maskz_compress_epi32(mask, index));
        count += __builtin_popcount(mask), index = _mm512_add_epi32(index, _mm512_set1_epi32(16));
    }
#else
    for (int i = 0; i < size; i++) where[count] = i, count += values[i] > 0;
#endif
    return count;
}

static _Alignas(64) float hidden2[H2], hidden3[H3];
static int active1[H1 + 16], active2[H2 + 16], count1, count2;

/* Neighbours in a search share most facts, so only the changes are added. */
static Value forward(Table *t, const Sample *sample) {
    const Lanes *added[MAX_FACTS], *removed[MAX_FACTS];
    int adds = 0, removes = 0;
    for (int i = 0; i < last.count; i++) held[last.ids[i]]++;
    for (int i = 0; i < sample->count; i++)
        if (held[sample->ids[i]]) held[sample->ids[i]]--;
        else added[adds++] = sum_of(t, sample->ids[i]);
    for (int i = 0; i < last.count; i++)
        if (held[last.ids[i]]) held[last.ids[i]]--, removed[removes++] = LANES(sums[last.ids[i]]);
    last = *sample;

    Lanes one[8], two[H2 / WIDTH], three[H3 / WIDTH];
    for (int at = 0; at < H1 / WIDTH; at += 8) { /* as much as stays in registers */
        for (int k = 0; k < 8; k++) one[k] = LANES(running)[at + k];
        for (int i = 0; i < adds; i++)
            for (int k = 0; k < 8; k++) one[k] += added[i][at + k];
        for (int i = 0; i < removes; i++)
            for (int k = 0; k < 8; k++) one[k] -= removed[i][at + k];
        for (int k = 0; k < 8; k++) LANES(running)[at + k] = one[k];
    }

    count1 = positive(running, H1, active1);
    for (int k = 0; k < H2 / WIDTH; k++) two[k] = LANES(weights.second_bias)[k];
    for (int i = 0; i < count1; i++)
        for (int k = 0; k < H2 / WIDTH; k++) two[k] += running[active1[i]] * LANES(weights.second[active1[i]])[k];
    for (int k = 0; k < H2 / WIDTH; k++) LANES(hidden2)[k] = two[k];

    count2 = positive(hidden2, H2, active2);
    for (int k = 0; k < H3 / WIDTH; k++) three[k] = LANES(weights.third_bias)[k];
    for (int i = 0; i < count2; i++)
        for (int k = 0; k < H3 / WIDTH; k++) three[k] += hidden2[active2[i]] * LANES(weights.third[active2[i]])[k];
    for (int k = 0; k < H3 / WIDTH; k++) LANES(hidden3)[k] = three[k];

    float odds = weights.out_bias[0], rounds = weights.out_bias[1];
    for (int i = 0; i < H3; i++)
        odds += fmaxf(hidden3[i], 0) * weights.out[0][i], rounds += fmaxf(hidden3[i], 0) * weights.out[1][i];
    return (Value){1 / (1 + expf(-odds)), rounds};
}

static int blamed[MAX_KNOWN], blamed_ids[MAX_KNOWN], blamed_count;
static int touched[MAX_FEATURES], touched_count;
static char is_touched[MAX_FEATURES];

/* Adds one sample's gradient: cross-entropy for the chance, and squared error for the rounds.
   Returns the latter. */
static float backward(Table *t, const Sample *sample) {
    Value guess = forward(t, sample);
    float miss = guess.rounds - sample->target.rounds;
    float errors[2] = {guess.chance - sample->target.chance, 0.2f * miss};
    _Alignas(64) float one[H1] = {0}, two[H2] = {0}, three[H3];
    gradient.out_bias[0] += errors[0], gradient.out_bias[1] += errors[1];
    for (int i = 0; i < H3; i++) {
        for (int k = 0; k < 2; k++) gradient.out[k][i] += errors[k] * fmaxf(hidden3[i], 0);
        float blame = errors[0] * weights.out[0][i] + errors[1] * weights.out[1][i];
        gradient.third_bias[i] += three[i] = hidden3[i] > 0 ? blame : 0;
    }
    for (int n = 0; n < count2; n++) {
        int i = active2[n];
        float total = 0, input = hidden2[i];
        for (int k = 0; k < H3; k++) total += three[k] * weights.third[i][k], gradient.third[i][k] += input * three[k];
        gradient.second_bias[i] += two[i] = total;
    }
    for (int n = 0; n < count1; n++) {
        int i = active1[n];
        float total = 0, input = running[i];
        for (int k = 0; k < H2; k++) total += two[k] * weights.second[i][k], gradient.second[i][k] += input * two[k];
        one[i] = total;
    }
    for (int i = 0; i < sample->count; i++) {
        int id = sample->ids[i];
        if (blamed[id] != epoch) {
            blamed[id] = epoch, blamed_ids[blamed_count++] = id;
            memcpy(sum_gradients[id], one, sizeof one);
        } else
            for (int k = 0; k < H1 / WIDTH; k++) LANES(sum_gradients[id])[k] += LANES(one)[k];
    }
    return miss * miss;
}

/* Passes the gradients of this board's facts on to their features. */
static void blame_features(const Table *t) {
    for (; blamed_count; blamed_count--) {
        int id = blamed_ids[blamed_count - 1];
        for (int f = t->facts[id].first; f < t->facts[id].end; f++) {
            int feature = t->features[f];
            if (!is_touched[feature]) is_touched[feature] = 1, touched[touched_count++] = feature;
            for (int k = 0; k < H1 / WIDTH; k++) LANES(gradient.first[feature])[k] += LANES(sum_gradients[id])[k];
        }
    }
}

static void adam(int from, int count, float rate) {
    float *restrict w = (float *)&weights + from, *restrict g = (float *)&gradient + from;
    float *restrict m = (float *)&momentum + from, *restrict v = (float *)&variance + from;
    for (int i = 0; i < count; i++) {
        m[i] += 0.1f * (g[i] - m[i]), v[i] += 0.002f * (g[i] * g[i] - v[i]), g[i] = 0;
        w[i] -= rate * (m[i] / sqrtf(v[i] + 1e-8f) + 0.02f * w[i]);
    }
}

static void update(float rate) {
    adam(0, DENSE, rate);
    for (; touched_count; touched_count--) {
        int feature = touched[touched_count - 1];
        is_touched[feature] = 0, updates[feature]++;
        adam(DENSE + feature * H1, H1, rate * fminf(1, updates[feature] / 200.f));
    }
}
