/*
 * ${collective} on ${ranks} ranks in ${steps} steps, written by Lockstep.
 * Model: ${model}.
 *
 *     mpicc -O2 -o schedule THIS_FILE.c
 *     mpiexec -n ${ranks} ./schedule [ELEMENTS_PER_PIECE [REPETITIONS]]
 *
 * To call the function from a program of your own, compile with -DLOCKSTEP_NO_MAIN.
 * MPI keeps who sends what to whom in which step. The routes are the network's choice.
 */
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/*
 * Performs the collective on a communicator of ${ranks} ranks and returns MPI_SUCCESS or an MPI error code.
 * A piece is `count` elements of a predefined `type`. A rank passes send_pieces[rank] pieces and gets
 * receive_pieces[rank], both in rank order. The buffers must not overlap, an operation must be commutative,
 * and one thread at a time may call.
 */
int ${function}(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, ${opParameter}MPI_Comm comm);

#ifndef LOCKSTEP_BARRIERS /* 1 puts a barrier between steps */
#define LOCKSTEP_BARRIERS ${barriers}
#endif
#ifndef LOCKSTEP_TAG /* the tag of every message */
#define LOCKSTEP_TAG 19539
#endif

enum { RANKS = ${ranks}, STEPS = ${steps}, CHUNKS = ${chunks} };

static const int send_pieces[RANKS] = {
    ${sendPieces}
};
static const int receive_pieces[RANKS] = {
    ${receivePieces}
};
static const int scratch_pieces[RANKS] = {
    ${scratchPieces}
};

/* A place is a piece of a rank's send buffer, receive buffer or scratch space. */
#define IN(piece) (3 * (piece))
#define OUT(piece) (3 * (piece) + 1)
#define TMP(piece) (3 * (piece) + 2)

enum action {
    KEEP,    /* no message: a rank copies a piece of its own before the first step */
    PUT,     /* the piece is received straight into its place */
    ADD,     /* it is added to its place at the end of the step in which it lands */
    REPLACE, /* it overwrites its place at the end of that step */
    DROP     /* the receiver has no use for it */
};

struct transfer {
    int step, lands, sender, receiver, from, to;
    enum action action;
};

