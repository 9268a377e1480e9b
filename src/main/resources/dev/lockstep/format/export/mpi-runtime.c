#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef LOCKSTEP_TAG /* the tag of every message */
#define LOCKSTEP_TAG 19539
#endif

/*
 * The runtime. A rank's part of a schedule is a graph of operations, each of which starts when those that it waits for
 * have completed. A position is 3 * piece + buffer.
 */
enum kind { BROADCAST, ALLGATHER, SCATTER, GATHER, ALLTOALL, SHIFT, PAIRS, REDUCE, REDUCE_SCATTER, ALLREDUCE };
enum action { SEND, RECEIVE, COPY, ADD, WAIT };
enum buffer { INPUT, OUTPUT, SCRATCH };
enum { NONE = -1 };

struct schedule {
    enum kind collective;
    int ranks, root, steps;
    int cut;      /* the pieces into which the count of a call is cut */
    int longest;  /* the most pieces in a message or, if they have weights, the most counts */
    double bytes; /* what that count came to when the schedule was made, or 0 */
    int weighted; /* whether the table gives each piece a weight: its block has so many times the count */
    const char *const *table;
};

struct operation {
    int action, step, peer, from, to, pieces;
    int waits, waiting;        /* for how many events it waits: in all, and still in this call */
    int first_edge, last_edge; /* a list of the operations that wait for it to complete */
    int follower;              /* the next message of the same peer and direction: MPI pairs them in order */
};

struct edge {
    int operation, next;
};

/* One rank's part of a schedule, with the working memory of a call. */
struct plan {
    const struct schedule *schedule;
    struct plan *next;
    int inputs, outputs, own_piece, slots, size;
    int *addresses;  /* by piece of scratch */
    int *weights;    /* by piece of input, then of output, then of scratch */
    size_t *offsets; /* likewise, in elements from the first */
    struct operation *operations;
    struct edge *edges;
    int *ready, *active;
    MPI_Request *requests;
};

/* What is kept with a communicator of the caller's. No receive of the caller's can match a message on `comm`. */
struct context {
    MPI_Comm comm;
    int rank;
    struct plan *plans;
    char *memory;
    size_t room;
};

struct call {
    const void *sendbuf;
    void *recvbuf;
    size_t count, extent;
    MPI_Datatype type;
    MPI_Op op;
    int declined; /* A rank that declines sends empty messages, and one that receives such a message declines too. */
};

struct run {
    struct call *call;
    struct plan *plan;
    MPI_Comm comm;
    char *buffers[3];
    int taken, queued, active; /* the ends of the queue `ready`, and the messages in progress */
};

struct reader {
    const char *const *line;
    const char *at;
};

static int read_number(struct reader *reader)
{
    char *end;
    if (!*reader->at)
        reader->at = *++reader->line;
    int number = (int)strtol(reader->at, &end, 10);
    reader->at = end;
    return number;
}

/* `latest` has room for a message of each peer and direction. */
static void read_operations(struct plan *plan, struct reader *reader, int *latest)
{
    for (int i = 0; i < 2 * plan->schedule->ranks; i++)
        latest[i] = NONE;
    for (int i = 0, edge = 0; i < plan->size; i++) {
        struct operation *operation = &plan->operations[i];
        operation->action = read_number(reader);
        operation->step = read_number(reader);
        operation->peer = read_number(reader);
        operation->from = read_number(reader);
        operation->to = read_number(reader);
        operation->pieces = read_number(reader);
        operation->waits = read_number(reader);
        operation->first_edge = operation->follower = NONE;
        for (int left = operation->waits; left > 0; left--, edge++) {
            struct operation *earlier = operation - read_number(reader);
            plan->edges[edge] = (struct edge){i, NONE};
            if (earlier->first_edge == NONE)
                earlier->first_edge = edge;
            else
                plan->edges[earlier->last_edge].next = edge;
            earlier->last_edge = edge;
        }
        if (operation->action == SEND || operation->action == RECEIVE) {
            int *before = &latest[2 * operation->peer + operation->action];
            if (*before != NONE) {
                plan->operations[*before].follower = i;
                operation->waits++;
            }
            *before = i;
        }
    }
}

static void free_plan(struct plan *plan)
{
    free(plan->addresses);
    free(plan->weights);
    free(plan->offsets);
    free(plan->operations);
    free(plan->edges);
    free(plan->ready);
    free(plan->active);
    free(plan->requests);
    free(plan);
}

/* NULL if memory is short. */
static struct plan *read_plan(const struct schedule *schedule, int rank)
{
    struct plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return NULL;
    const char *const *line = schedule->table;
    for (int skipped = 0; skipped < rank; line++)
        skipped += !*line;
    struct reader reader = {line, *line};
    plan->schedule = schedule;
    plan->inputs = read_number(&reader);
    plan->outputs = read_number(&reader);
    plan->own_piece = read_number(&reader);
    plan->slots = read_number(&reader);
    plan->size = read_number(&reader);
    size_t slots = (size_t)plan->slots + 1, size = (size_t)plan->size + 1;
    size_t pieces = (size_t)plan->inputs + (size_t)plan->outputs + (size_t)plan->slots;
    plan->edges = calloc((size_t)read_number(&reader) + 1, sizeof *plan->edges);
    plan->addresses = calloc(slots, sizeof *plan->addresses);
    plan->weights = calloc(pieces + 1, sizeof *plan->weights);
    plan->offsets = calloc(pieces + 1, sizeof *plan->offsets);
    plan->operations = calloc(size, sizeof *plan->operations);
    plan->ready = calloc(size, sizeof *plan->ready);
    plan->active = calloc(size, sizeof *plan->active);
    plan->requests = calloc(size, sizeof *plan->requests);
    int *latest = calloc(2 * (size_t)schedule->ranks, sizeof *latest);
    if (plan->edges && plan->addresses && plan->weights && plan->offsets && plan->operations && plan->ready
        && plan->active && plan->requests && latest) {
        for (int slot = 0; slot < plan->slots; slot++)
            plan->addresses[slot] = read_number(&reader);
        read_operations(plan, &reader, latest);
        for (size_t piece = 0; piece < pieces; piece++)
            plan->weights[piece] = schedule->weighted ? read_number(&reader) : 1;
    } else {
        free_plan(plan);
        plan = NULL;
    }
    free(latest);
    return plan;
}

static int free_context(MPI_Comm comm, int key, void *value, void *unused)
{
    struct context *context = value;
    (void)comm, (void)key, (void)unused;
    while (context->plans) {
        struct plan *plan = context->plans;
        context->plans = plan->next;
        free_plan(plan);
    }
    int finalized; /* MPI may delete the attributes of MPI_COMM_WORLD when it takes no more calls */
    MPI_Finalized(&finalized);
    int error = finalized ? MPI_SUCCESS : MPI_Comm_free(&context->comm);
    free(context->memory);
    free(context);
    return error;
}

static int context_key(void)
{
    static int key = MPI_KEYVAL_INVALID;
    if (key == MPI_KEYVAL_INVALID)
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_context, &key, NULL);
    return key;
}

/* The first call on a communicator is collective. A split, unlike a duplicate, runs no callback of the caller's. */
static int find_context(MPI_Comm comm, struct context **found)
{
    int known, error = MPI_Comm_get_attr(comm, context_key(), found, &known);
    if (error || known)
        return error;
    struct context *context = *found = calloc(1, sizeof *context);
    if (!context)
        return MPI_ERR_NO_MEM;
    MPI_Comm_rank(comm, &context->rank);
    error = MPI_Comm_split(comm, 0, context->rank, &context->comm);
    if (error)
        free(context);
    return error ? error : MPI_Comm_set_attr(comm, context_key(), context);
}

static struct plan *find_plan(struct context *context, const struct schedule *schedule)
{
    struct plan *plan = context->plans;
    while (plan && plan->schedule != schedule)
        plan = plan->next;
    if (!plan && (plan = read_plan(schedule, context->rank))) {
        plan->next = context->plans;
        context->plans = plan;
    }
    return plan;
}

/* Works out where each piece lies. Those of one block differ by one element at most. */
static void lay_out(struct plan *plan, size_t count)
{
    unsigned cut = (unsigned)plan->schedule->cut;
    int first_slot = plan->inputs + plan->outputs;
    for (int piece = 0; piece < first_slot + plan->slots; piece++) {
        unsigned long long block = (unsigned long long)plan->weights[piece] * count;
        unsigned long long index = (unsigned)(piece < first_slot ? piece : plan->addresses[piece - first_slot]) % cut;
        size_t size = (size_t)(block / cut + (index + 1) * (block % cut) / cut - index * (block % cut) / cut);
        plan->offsets[piece + 1] = plan->offsets[piece] + size;
    }
}

static size_t position_offset(const struct run *run, int position)
{
    const struct plan *plan = run->plan;
    int first = position % 3 == INPUT ? 0 : position % 3 == OUTPUT ? plan->inputs : plan->inputs + plan->outputs;
    return plan->offsets[first + position / 3] - plan->offsets[first];
}

static char *locate(const struct run *run, int position)
{
    return run->buffers[position % 3] + position_offset(run, position) * run->call->extent;
}

/* Whether every message of a call has a count that MPI takes. All ranks give the same answer. */
static int fits_int(const struct schedule *schedule, size_t count)
{
    size_t cut = schedule->weighted ? 1 : (size_t)schedule->cut;
    return (count + cut - 1) / cut <= (size_t)(INT_MAX / schedule->longest);
}

static void notify(struct run *run, int operation)
{
    if (--run->plan->operations[operation].waiting == 0)
        run->plan->ready[run->queued++] = operation;
}

static void complete(struct run *run, int operation)
{
    const struct edge *edges = run->plan->edges;
    for (int edge = run->plan->operations[operation].first_edge; edge != NONE; edge = edges[edge].next)
        notify(run, edges[edge].operation);
}

static int post(struct run *run, int index, int count)
{
    const struct operation *message = &run->plan->operations[index];
    const struct call *call = run->call;
    MPI_Request *request = &run->plan->requests[run->active];
    char *data = locate(run, message->to);
    run->plan->active[run->active++] = index;
    if (message->action == RECEIVE)
        return MPI_Irecv(data, count, call->type, message->peer, LOCKSTEP_TAG, run->comm, request);
    return MPI_Isend(data, call->declined ? 0 : count, call->type, message->peer, LOCKSTEP_TAG, run->comm, request);
}

/* An operation on no elements completes at once, on both ranks of a message. */
static int start_operation(struct run *run, int index)
{
    const struct operation *operation = &run->plan->operations[index];
    const struct call *call = run->call;
    size_t count = position_offset(run, operation->to + 3 * operation->pieces) - position_offset(run, operation->to);
    if (operation->follower != NONE)
        notify(run, operation->follower);
    if (count > 0 && (operation->action == SEND || operation->action == RECEIVE))
        return post(run, index, (int)count);
    complete(run, index);
    if (count == 0 || call->declined)
        return MPI_SUCCESS;
    char *from = locate(run, operation->from), *to = locate(run, operation->to);
    if (operation->action == ADD)
        return MPI_Reduce_local(from, to, (int)count, call->type, call->op);
    if (from != to)
        memcpy(to, from, count * call->extent);
    return MPI_SUCCESS;
}

/* Only the messages that the schedule has in progress together are posted, however long it is. */
static int await_message(struct run *run)
{
    struct plan *plan = run->plan;
    MPI_Status status;
    int done, count, error = MPI_Waitany(run->active, plan->requests, &done, &status);
    if (error)
        return error;
    if (plan->operations[plan->active[done]].action == RECEIVE) {
        MPI_Get_count(&status, run->call->type, &count);
        run->call->declined |= count == 0;
    }
    complete(run, plan->active[done]);
    run->active--;
    plan->active[done] = plan->active[run->active];
    plan->requests[done] = plan->requests[run->active];
    return MPI_SUCCESS;
}

/* Every operation also waits for its step to open. Without barriers, all steps open at once. */
static int run_operations(struct run *run)
{
    struct plan *plan = run->plan;
    int error = MPI_SUCCESS;
    for (int i = 0; i < plan->size; i++)
        plan->operations[i].waiting = plan->operations[i].waits + 1;
    for (int step = 0, opened = 0, last = 0; !last && !error; step++) {
        last = !(LOCKSTEP_BARRIERS) || step + 1 >= plan->schedule->steps;
        while (opened < plan->size && (last || plan->operations[opened].step <= step))
            notify(run, opened++);
        while (!error && (run->taken < run->queued || run->active > 0))
            error = run->taken < run->queued ? start_operation(run, plan->ready[run->taken++]) : await_message(run);
        if (!error && !last)
            error = MPI_Barrier(run->comm);
    }
    return error;
}

/* The memory is kept for later calls. NULL if it is short. */
static char *reserve(struct context *context, size_t bytes)
{
    if (bytes >= context->room) {
        free(context->memory);
        context->memory = malloc(bytes + 1);
        context->room = context->memory ? bytes + 1 : 0;
    }
    return context->memory;
}

/* Runs a call on its buffers. Where MPI_IN_PLACE has the output overwrite other pieces' input, that is saved first. */
static int run_in_buffers(struct run *run, struct context *context)
{
    const struct call *call = run->call;
    struct plan *plan = run->plan;
    lay_out(plan, call->count);
    enum kind kind = plan->schedule->collective;
    int in_place = call->sendbuf == MPI_IN_PLACE && !call->declined;
    int saves = in_place && (kind == SCATTER || kind == ALLTOALL || kind == SHIFT || kind == PAIRS
                             || kind == REDUCE_SCATTER);
    int discards = call->recvbuf == MPI_IN_PLACE || call->declined;
    size_t scratch = position_offset(run, 3 * plan->slots + SCRATCH) * call->extent;
    size_t saved = saves ? position_offset(run, 3 * plan->inputs + INPUT) * call->extent : 0;
    size_t discarded = discards ? position_offset(run, 3 * plan->outputs + OUTPUT) * call->extent : 0;
    char *memory = run->buffers[SCRATCH] = reserve(context, scratch + saved + discarded);
    if (!memory)
        return MPI_ERR_NO_MEM;
    run->buffers[INPUT] = (char *)call->sendbuf;
    run->buffers[OUTPUT] = discards ? memory + scratch + saved : call->recvbuf;
    if (saved)
        run->buffers[INPUT] = memcpy(memory + scratch, call->recvbuf, saved);
    else if (in_place)
        run->buffers[INPUT] = locate(run, 3 * plan->own_piece + OUTPUT);
    int error = run_operations(run);
    if (saved && call->declined)
        memcpy(call->recvbuf, memory + scratch, saved);
    return error;
}

/* Returns MPI_SUCCESS or an error code of MPI. */
static int perform(const struct schedule *schedule, struct call *call, MPI_Comm comm)
{
    struct context *context;
    if (call->count == 0)
        return MPI_SUCCESS;
    int error = find_context(comm, &context);
    if (error)
        return error;
    struct run run = {.call = call, .plan = find_plan(context, schedule), .comm = context->comm};
    return run.plan ? run_in_buffers(&run, context) : MPI_ERR_NO_MEM;
}

/*
 * The tables. A rank's numbers are the counts that read_plan takes, the address of each piece of scratch, the fields
 * that read_operations takes, where an edge is how many operations back it leads, and any weights.
 */
