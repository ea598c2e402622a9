# Whole games, step by step, for any tool that runs Arazzo. docs/api.md has the command.
arazzo: 1.0.1
info:
  title: Code Breaker workflows
  version: "1"
  description: Win, lose, retry, play a challenge of two rounds, and host one.
sourceDescriptions:
  - { name: api, type: openapi, url: openapi.yaml }

workflows:
  - workflowId: win
    summary: Break a known code with the second guess.
    steps:
      - stepId: start
        operationId: createGame
        requestBody: { contentType: application/json, payload: { code: "1234" } }
        successCriteria:
          - condition: $statusCode == 201
        outputs: { id: $response.body#/id }
      - stepId: miss
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "2536" } }
        successCriteria:
          - condition: $response.body#/keys == 'pv'
          - condition: $response.body#/status == 'in_progress'
      - stepId: hit
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "1234" } }
        successCriteria:
          - condition: $response.body#/status == 'won'
      - stepId: review
        operationId: getReview
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        successCriteria:
          - condition: $response.body#/turns/1/candidates_after == 1

  - workflowId: lose
    summary: Run out of guesses, and see the code.
    steps:
      - stepId: start
        operationId: createGame
        requestBody: { contentType: application/json, payload: { code: "1234", max_guesses: 1 } }
        successCriteria:
          - condition: $statusCode == 201
        outputs: { id: $response.body#/id }
      - stepId: miss
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "2536" } }
        successCriteria:
          - condition: $response.body#/end_reason == 'out_of_guesses'
          - condition: $response.body#/code == '1234'
      - stepId: tooLate
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "1234" } }
        successCriteria:
          - condition: $response.body#/reason == 'game_over'

  - workflowId: retry
    summary: Send a guess twice, and have it count once.
    steps:
      - stepId: start
        operationId: createGame
        requestBody: { contentType: application/json, payload: { code: "1234" } }
        successCriteria:
          - condition: $statusCode == 201
        outputs: { id: $response.body#/id }
      - stepId: guess
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "2536", turn: 1 } }
        successCriteria:
          - condition: $response.body#/remaining_guesses == 9
      - stepId: sameGuessAgain
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "2536", turn: 1 } }
        successCriteria:
          - condition: $response.body#/remaining_guesses == 9
      - stepId: otherGuessOnThatTurn
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.start.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "1111", turn: 1 } }
        successCriteria:
          - condition: $response.body#/reason == 'turn_conflict'
          - condition: $response.body#/next_turn == 2

  - workflowId: challenge
    summary: Play two rounds with the same codes. Ada gives up the first to see its code, and Bo wins with it.
    steps:
      - stepId: open
        operationId: openChallenge
        requestBody: { contentType: application/json, payload: { rounds: 2, same_codes: true } }
        successCriteria:
          - condition: $response.body#/status == 'open'
        outputs: { id: $response.body#/id }
      - stepId: adaJoins
        operationId: joinChallenge
        parameters: [{ name: id, in: path, value: $steps.open.outputs.id }]
        requestBody: { contentType: application/json, payload: { player: Ada } }
        successCriteria:
          - condition: $response.body#/challenge/round == 1
        outputs: { id: $response.body#/id }
      - stepId: adaGivesUp
        operationId: resignGame
        parameters: [{ name: id, in: path, value: $steps.adaJoins.outputs.id }]
        successCriteria:
          - condition: $response.body#/end_reason == 'resigned'
        outputs: { code: $response.body#/code }
      - stepId: boJoins
        operationId: joinChallenge
        parameters: [{ name: id, in: path, value: $steps.open.outputs.id }]
        requestBody: { contentType: application/json, payload: { player: Bo } }
        successCriteria:
          - condition: $statusCode == 201
        outputs: { id: $response.body#/id }
      - stepId: boWins
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.boJoins.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: $steps.adaGivesUp.outputs.code } }
        successCriteria:
          - condition: $response.body#/status == 'won'
      - stepId: boGoesOn
        operationId: startNextRound
        parameters: [{ name: id, in: path, value: $steps.boJoins.outputs.id }]
        successCriteria:
          - condition: $response.body#/challenge/round == 2
        outputs: { id: $response.body#/id }
      - stepId: boGivesUp
        operationId: resignGame
        parameters: [{ name: id, in: path, value: $steps.boGoesOn.outputs.id }]
        successCriteria:
          - condition: $response.body#/status == 'lost'
      - stepId: standings
        operationId: getChallenge
        parameters: [{ name: id, in: path, value: $steps.open.outputs.id }]
        successCriteria:
          - condition: $response.body#/standings/0/player == 'Bo'
          - condition: $response.body#/standings/0/score == 12
          - condition: $response.body#/standings/1/score == 22

  - workflowId: hosted
    summary: Run a room. Ada waits for the start and wins, Bo is removed, and the host closes it and deletes it.
    steps:
      - stepId: open
        operationId: openChallenge
        requestBody: { contentType: application/json, payload: { hosted: true, wait_for_start: true, code: "1234" } }
        successCriteria:
          - condition: $response.body#/waiting == true
        outputs: { id: $response.body#/id, key: $response.body#/host_key }
      - stepId: adaJoins
        operationId: joinChallenge
        parameters: [{ name: id, in: path, value: $steps.open.outputs.id }]
        requestBody: { contentType: application/json, payload: { player: Ada } }
        successCriteria:
          - condition: $response.body#/challenge/waiting == true
        outputs: { id: $response.body#/id }
      - stepId: boJoins
        operationId: joinChallenge
        parameters: [{ name: id, in: path, value: $steps.open.outputs.id }]
        requestBody: { contentType: application/json, payload: { player: Bo } }
        successCriteria:
          - condition: $statusCode == 201
      - stepId: adaIsEarly
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.adaJoins.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "1234" } }
        successCriteria:
          - condition: $response.body#/reason == 'challenge_not_started'
      - stepId: removeBo
        operationId: removePlayer
        parameters:
          - { name: id, in: path, value: $steps.open.outputs.id }
          - { name: player, in: query, value: Bo }
          - { name: Host-Key, in: header, value: $steps.open.outputs.key }
        successCriteria:
          - condition: $statusCode == 204
      - stepId: start
        operationId: changeChallenge
        parameters:
          - { name: id, in: path, value: $steps.open.outputs.id }
          - { name: Host-Key, in: header, value: $steps.open.outputs.key }
        requestBody: { contentType: application/json, payload: { start_in_seconds: 0, locked: true } }
        successCriteria:
          - condition: $response.body#/waiting == false
      - stepId: adaWins
        operationId: playGuess
        parameters: [{ name: id, in: path, value: $steps.adaJoins.outputs.id }]
        requestBody: { contentType: application/json, payload: { guess: "1234" } }
        successCriteria:
          - condition: $response.body#/status == 'won'
      - stepId: adasGames
        operationId: listPlayerGames
        parameters:
          - { name: id, in: path, value: $steps.open.outputs.id }
          - { name: player, in: query, value: Ada }
          - { name: Host-Key, in: header, value: $steps.open.outputs.key }
        successCriteria:
          - condition: $response.body#/games/0/end_reason == 'solved'
      - stepId: close
        operationId: changeChallenge
        parameters:
          - { name: id, in: path, value: $steps.open.outputs.id }
          - { name: Host-Key, in: header, value: $steps.open.outputs.key }
        requestBody: { contentType: application/json, payload: { status: closed } }
        successCriteria:
          - condition: $response.body#/status == 'closed'
          - condition: $response.body#/standings/0/score == 1
      - stepId: delete
        operationId: deleteChallenge
        parameters:
          - { name: id, in: path, value: $steps.open.outputs.id }
          - { name: Host-Key, in: header, value: $steps.open.outputs.key }
        successCriteria:
          - condition: $statusCode == 204
      - stepId: adasGameIsGone
        operationId: getGame
        parameters: [{ name: id, in: path, value: $steps.adaJoins.outputs.id }]
        successCriteria:
          - condition: $response.body#/reason == 'game_not_found'
