/*
 * ${summary}, written by Lockstep.
 * Model: ${model}.
 *
 *     mpicc -O2 -o schedule THIS_FILE.c
 *     mpiexec -n ${ranks} ./schedule [ELEMENTS_PER_PIECE [REPETITIONS]]
 *
 * To call the functions from a program of your own, compile with -DLOCKSTEP_NO_MAIN.
 * MPI keeps who sends what to whom in which order. The routes are the network's choice.
 */
#include <mpi.h>

/*
 * Performs the collective on a communicator of ${ranks} ranks and returns MPI_SUCCESS or an MPI error code.
 * A piece is `count` elements of a predefined `type`. A rank passes send_pieces[rank] pieces and gets
 * receive_pieces[rank], both in rank order. The buffers must not overlap, but MPI_IN_PLACE is taken as MPI takes it.
 * An operation must be commutative, and one thread at a time may call.${layout}
 */
int ${function}(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, ${opParameter}MPI_Comm comm);

/* The same for any size: `count` is what MPI's own collective takes, and need not divide into equal pieces. */
int ${function}_any(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, ${opParameter}MPI_Comm comm);

#ifndef LOCKSTEP_BARRIERS /* 1 puts a barrier between steps */
#define LOCKSTEP_BARRIERS ${barriers}
#endif

enum { RANKS = ${ranks}, STEPS = ${steps}, CHUNKS = ${chunks} };

static const int send_pieces[RANKS] = {
    ${sendPieces}
};
static const int receive_pieces[RANKS] = {
    ${receivePieces}
};

