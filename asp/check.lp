% After the solver: the hard formulas of the joint model. Each broken grounding derives a violation.
%
% mention(M)
% has_concept(M,C)   absent for a NIL
% in_cluster(M,K)    hasSameConcept is sharing a K. Over pairs, these formulas would be cubic.
% together(M,N)      the solver set hasSameConcept(M,N)
% apart(M,N)         the solver left it false
% scoped(M)          M was linked by a model with scopes
% has_scope(M,S)
% relates(M,C,S)     relatesScopeToConcept

#defined has_concept/2. #defined in_cluster/2. #defined together/2. #defined apart/2.
#defined scoped/1. #defined has_scope/2. #defined relates/3.

% Local, intermediate and global.
scope(0..2).

% f_d1: a mention denotes at most one concept.
violation(f_d1,M) :- has_concept(M,C), has_concept(M,D), C < D.

% f_c1: hasSameConcept is symmetric.
violation(f_c1,M) :- together(M,N), apart(N,M).

% f_c2: it is transitive, so the clusters divide the mentions, and agree with every pair.
violation(f_c2,M) :- mention(M), not in_cluster(M,_).
violation(f_c2,M) :- in_cluster(M,K), in_cluster(M,L), K < L.
violation(f_c2,M) :- together(M,N), in_cluster(M,K), not in_cluster(N,K).
violation(f_c2,M) :- apart(M,N), in_cluster(M,K), in_cluster(N,K).

% f_j1: the mentions of a cluster all denote its concept, or are all NIL.
denotes(K,C) :- in_cluster(M,K), has_concept(M,C).
violation(f_j1,M) :- in_cluster(M,K), denotes(K,C), not has_concept(M,C).

% f_j2: mentions of one concept share a cluster.
violation(f_j2,M) :- has_concept(M,C), denotes(K,C), not in_cluster(M,K).

% f_s1: a mention has exactly one scope.
violation(f_s1,M) :- scoped(M), not has_scope(M,S) : scope(S).
violation(f_s1,M) :- has_scope(M,S), has_scope(M,T), S < T.

% f_sd1: it relates at most one scope to one concept.
violation(f_sd1,M) :- relates(M,C,S), relates(M,D,T), (C,S) < (D,T).

% f_sd2 and f_sd5: what it relates, it has.
violation(f_sd2,M) :- relates(M,C,_), not has_concept(M,C).
violation(f_sd5,M) :- relates(M,_,S), not has_scope(M,S).

% f_sd3: its concept is related to exactly one scope.
violation(f_sd3,M) :- scoped(M), has_concept(M,C), not relates(M,C,_).
violation(f_sd3,M) :- has_concept(M,C), relates(M,C,S), relates(M,C,T), S < T.

% f_sd4: namely to the scope that it has.
violation(f_sd4,M) :- has_concept(M,C), has_scope(M,S), not relates(M,C,S).

#show violation/2.
