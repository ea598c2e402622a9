# Makes a Postman collection that calls every operation of api/openapi.yaml, and checks each reply against the spec.
# docs/api.md has the commands.
version: 1.0

tests:
  contractTests:
    - { openApiOperation: "*::/*", statusSuccess: { enabled: true } }
    - { openApiOperation: "*::/*", schemaValidation: { enabled: true } }
    - { openApiOperation: "*::/*", headersPresent: { enabled: true } }

assignVariables:
  - openApiOperationId: createGame
    collectionVariables: [{ responseBodyProp: id, name: gameId }]
  # Postman sends the variable apiKey as the header Host-Key.
  - openApiOperationId: openChallenge
    collectionVariables: [{ responseBodyProp: id, name: challengeId }, { responseBodyProp: host_key, name: apiKey }]
  - openApiOperationIds: [joinChallenge, startNextRound]
    collectionVariables: [{ responseBodyProp: id, name: roundId }]

overwrites:
  - openApiOperationIds: [getGame, playGuess, resignGame, deleteGame]
    overwriteRequestPathVariables: [{ key: id, value: "{{gameId}}" }]
  - openApiOperationIds: [getChallenge, joinChallenge, changeChallenge, listPlayerGames, removePlayer, deleteChallenge]
    overwriteRequestPathVariables: [{ key: id, value: "{{challengeId}}" }]
  - openApiOperationIds: [startNextRound, getHint, getReview]
    overwriteRequestPathVariables: [{ key: id, value: "{{roundId}}" }]
  # A guess that wins by luck would leave nothing to resign.
  - openApiOperationId: createGame
    overwriteRequestBody: [{ key: code, value: "6543" }]
  - openApiOperationId: openChallenge
    overwriteRequestBody: [{ key: hosted, value: true }, { key: rounds, value: 2 }, { key: allow_hints, value: true }]

operationPreRequestScripts:
  # A round must end before the next can start.
  - openApiOperationId: startNextRound
    scripts:
      - |
        const url = pm.variables.replaceIn("{{baseUrl}}/games/{{roundId}}/resign");
        pm.sendRequest({ method: "POST", url }, () => {});

globals:
  orderOfFolders: [Games, Challenges, Coach, Host, Service]
  orderOfOperations:
    - POST::/games
    - POST::/games/{id}/guesses
    - GET::/games/{id}
    - POST::/games/{id}/resign
    - DELETE::/games/{id}
    - PATCH::/challenges/{id}
    - GET::/challenges/{id}/games
    - DELETE::/challenges/{id}/games
    - DELETE::/challenges/{id}
